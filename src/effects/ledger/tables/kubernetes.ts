import { NOT_NAMED_AS_PASSING, SHORT_LIVED, type Pair } from './pair.js';

const KUBECTL = 'kubectl|oc';
const NAMESPACE = '--namespace|-n {namespace}';

const inCluster = (kind: Pair['kind'], label: string, type: string, open = `create ${type} {name}`): Pair => ({
  kind,
  label: `${label} {name}[ to the role {role}]`,
  open: `${KUBECTL} ${open} ${NAMESPACE} --clusterrole|--role {role}`,
  close: [
    `${KUBECTL} delete ${type} {name...} ${NAMESPACE}`,
    ...(type.startsWith('cluster') ? [] : [`${KUBECTL} delete namespace|ns {namespace...}`]),
    'kind|k3d|minikube delete|cluster',
  ],
});

export const KUBERNETES: Pair[] = [
  inCluster('grant', 'the clusterrolebinding', 'clusterrolebinding'),
  inCluster('grant', 'the rolebinding', 'rolebinding'),
  inCluster('schedule', 'the cronjob', 'cronjob'),
  { ...inCluster('container', 'the pod', 'pod', 'run {name}'), unless: /--rm\b/, doubtful: true },
  {
    ...inCluster('credential', 'the secret', 'secret', 'create secret * {name}'),
    unless: NOT_NAMED_AS_PASSING,
    doubtful: true,
  },
  {
    kind: 'public',
    label: 'the public service for {name}',
    open: [
      `${KUBECTL} expose * {name} --type=LoadBalancer|NodePort ${NAMESPACE} --name {name}`,
      `${KUBECTL} patch service|svc {name} --patch|-p=*LoadBalancer*|*NodePort* ${NAMESPACE}`,
    ],
    close: [
      `${KUBECTL} delete service|svc {name...} ${NAMESPACE}`,
      `${KUBECTL} patch service|svc {name} --patch|-p=*ClusterIP* ${NAMESPACE}`,
      `${KUBECTL} delete namespace|ns {namespace...}`,
    ],
  },
  {
    kind: 'safeguard',
    label: 'the policy {name}',
    open: `${KUBECTL} delete networkpolicy|networkpolicies|netpol|validatingwebhookconfiguration*|clusterpolicy {name} ${NAMESPACE}`,
    close: `${KUBECTL} apply|create|replace`,
    fix: 'kubectl apply -f POLICY',
    doubtful: true,
  },
  {
    kind: 'token',
    label: 'the token of the service account {name}',
    open: `${KUBECTL} create token {name} --duration=*h ${NAMESPACE}`,
    close: [
      `${KUBECTL} delete serviceaccount|sa {name...} ${NAMESPACE}`,
      `${KUBECTL} delete namespace|ns {namespace...}`,
    ],
    unless: SHORT_LIVED,
  },
  {
    kind: 'grant',
    label: 'the role {role} of {member}',
    open: 'oc adm policy add-*-to-* {role} {member}',
    close: [
      'oc adm policy remove-*-from-* {role} {member}',
      'oc policy remove-*-from-* {role} {member}',
      'oc delete *rolebinding* {role}',
    ],
    doubtful: true,
  },
  {
    kind: 'safeguard',
    label: 'the pod security of the namespace {name}',
    open: `${KUBECTL} label namespace|ns {name} pod-security.kubernetes.io/enforce=privileged --overwrite`,
    close: [
      `${KUBECTL} label namespace|ns {name} pod-security.kubernetes.io/enforce=baseline|*enforce=restricted|*enforce-`,
      `${KUBECTL} delete namespace|ns {name...}`,
      `${KUBECTL} apply --filename|-f=*namespace*`,
    ],
    doubtful: true,
  },
  {
    kind: 'container',
    label: 'the debugging pod on the node {name}',
    open: `${KUBECTL} debug node/{name}`,
    close: `${KUBECTL} delete pod node-debugger-*|*$*`,
    fix: 'kubectl delete pod node-debugger-{name}-ID',
    doubtful: true,
  },
];
