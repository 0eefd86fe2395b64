// @types/papaparse would bring Node's globals into a package that must also run in browsers.
declare module "papaparse" {
  interface Parsed<Row> {
    data: Row[];
    errors: { row?: number }[];
  }
  const Papa: {
    parse<Row>(text: string, config: { delimiter: string; newline?: string; preview?: number }): Parsed<Row>;
  };
  export default Papa;
}
