// Downloads that the library writes. It is loaded at the first of them.
import type { DocxOptions, Rows } from "thoughtgraph/files";
import { download } from "./download";

const OFFICE = "application/vnd.openxmlformats-officedocument";
const writers = () => import("thoughtgraph/files");

export async function downloadWord(name: string, markdown: string, options?: DocxOptions): Promise<void> {
  download(`${name}.docx`, await (await writers()).writeDocx(markdown, options), `${OFFICE}.wordprocessingml.document`);
}

export async function downloadExcel(name: string, rows: Rows): Promise<void> {
  download(`${name}.xlsx`, await (await writers()).writeXlsx(rows), `${OFFICE}.spreadsheetml.sheet`);
}

export async function downloadCsv(name: string, rows: Rows): Promise<void> {
  download(`${name}.csv`, await (await writers()).writeCsv(rows), "text/csv;charset=utf-8");
}
