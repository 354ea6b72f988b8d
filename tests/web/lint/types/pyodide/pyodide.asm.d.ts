import type { PyodideConfig } from "pyodide";

declare const createPyodideModule: PyodideConfig["createPyodideModule"];
export default createPyodideModule;
