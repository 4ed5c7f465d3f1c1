/** The bundler inlines a file of prompts/ as its text. */
declare module '*.md' {
  const text: string;
  export default text;
}
