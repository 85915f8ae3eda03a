// The published types would bring Node's globals into the browser's code.
declare module "papaparse" {
  export function parse(text: string, options: { delimiter: string }): { data: string[][] };
}
