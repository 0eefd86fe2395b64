import { tidyCell } from "../normalise.js";
import { eachElement, visitXml, type XmlElement } from "../xml.js";
import { columnOf, lettersOf, MOST_COLUMNS } from "./address.js";
import { hasValue, shownCell } from "./cell.js";
import type { Remark, Remarks } from "./remarks.js";
import { isOn } from "./strings.js";
import type { SheetEntry, Workbook } from "./workbook.js";

/** Only the cells that show something. The three lists are in step. */
export interface SparseRow {
  number: number;
  columns: number[];
  cells: string[];
  amounts: number[];
}

const FOUND = Symbol("found");

/** Reads no further than the first value. */
export function holdsData({ archive }: Workbook, { entry }: SheetEntry): boolean {
  try {
    eachElement(archive, entry, ["x:c"], (cell) => {
      if (hasValue(cell)) throw FOUND;
    });
    return false;
  } catch (error) {
    if (error === FOUND) return true;
    throw error;
  }
}

const isHidden = ({ hidden, ht, width }: XmlElement["attributes"]): boolean =>
  isOn(hidden) || Number(ht ?? width) === 0;

/** The rows that show something, in order, and the ranges of merged cells. */
export function readWorksheet(book: Workbook, { entry }: SheetEntry, remarks: Remarks) {
  const rows: SparseRow[] = [];
  const merges: string[] = [];
  const hiddenColumns = new Uint8Array(MOST_COLUMNS);
  let row: SparseRow = { number: 0, columns: [], cells: [], amounts: [] };
  let isRowHidden = false;
  let column = -1;
  const remark = (kind: Remark): void => remarks.add(kind, lettersOf(column) + row.number);

  function addCell(cell: XmlElement): void {
    // A cell without an address follows the one before it.
    column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
    if (!(column >= 0 && column < MOST_COLUMNS)) throw book.archive.damaged(new Error("A cell is outside the sheet"));
    if (!hasValue(cell)) return;
    if (isRowHidden) remarks.add("hiddenRow", row.number);
    else if (hiddenColumns[column]) remarks.add("hiddenColumn", lettersOf(column));
    else {
      const { text, amount } = shownCell(cell, book, remark);
      if (!text) return;
      row.columns.push(column);
      row.cells.push(tidyCell(text));
      row.amounts.push(amount);
    }
  }

  visitXml(book.archive, entry, {
    open({ name, attributes }) {
      if (name === "x:row") {
        row = { number: Number(attributes.r) || row.number + 1, columns: [], cells: [], amounts: [] };
        isRowHidden = isHidden(attributes);
        column = -1;
      } else if (name === "x:col" && isHidden(attributes)) {
        hiddenColumns.fill(1, Number(attributes.min) - 1, Number(attributes.max));
      } else if (name === "x:mergeCell" && attributes.ref) merges.push(attributes.ref);
      return name === "x:c" ? "whole" : "enter";
    },
    close(element) {
      if (element.name === "x:c") addCell(element);
      else if (element.name === "x:row" && row.cells.length > 0) {
        // Copies, since a list that grew has room for many more cells.
        rows.push({
          number: row.number,
          columns: row.columns.slice(),
          cells: row.cells.slice(),
          amounts: row.amounts.slice(),
        });
      }
    },
  });
  return { rows: rows.sort((a, b) => a.number - b.number), merges };
}
