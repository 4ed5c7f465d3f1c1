/**
 * Python imports this at start-up. It leads an installed copy of the project, editable or not, to the checkout:
 * otherwise the tests would pass or fail on the user's working tree. Then it runs a command's own start-up script.
 */
export const siteCustomize = (repository: string, checkout: string): string => `
import os, sys

def _lead_to_checkout(repository, checkout):
    def moved(path):
        inside = (os.path.realpath(path) + os.sep).startswith(repository + os.sep)
        if not os.path.isabs(path) or not inside or path.startswith((sys.prefix, sys.base_prefix, checkout)):
            return path
        return checkout + os.path.realpath(path)[len(repository):]

    sys.path[:] = map(moved, sys.path)
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__") and hasattr(module, "MAPPING"):
            module.MAPPING.update({key: moved(path) for key, path in module.MAPPING.items()})

    for site in [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]:
        for entry in os.listdir(site):
            origin = os.path.join(site, entry, "direct_url.json")
            if not entry.endswith(".dist-info") or not os.path.exists(origin):
                continue
            import json, urllib.parse
            with open(origin) as file:
                installed = json.load(file)
            project = urllib.parse.unquote(urllib.parse.urlparse(installed["url"]).path)
            if "dir_info" in installed and moved(project) != project:
                source = os.path.join(moved(project), "src")
                sys.path.insert(sys.path.index(site), source if os.path.isdir(source) else moved(project))

_lead_to_checkout(${JSON.stringify(repository)}, ${JSON.stringify(checkout)})

if "SAYSO_PYTHON_STARTUP" in os.environ:
    with open(os.environ["SAYSO_PYTHON_STARTUP"]) as _script:
        exec(_script.read(), {})
`;
