import { compile, configure, jobs } from "./cmake.mjs";
import { condaPrefix } from "./conda.mjs";
import { Failure, run } from "./process.mjs";
import { ensureCMake, ensureCompiler } from "./tools.mjs";

/** These builds are for tests, so they favour the time to compile. */
const variants = {
  native: ["-DCMAKE_CXX_FLAGS=-O1"],
  sanitize: ["-DCMAKE_CXX_FLAGS=-O1 -g1", "-DTHOUGHTGRAPH_SANITIZE=ON"],
};

/**
 * Libraries come from the system, else from conda-forge, else CMake downloads them.
 * @param {keyof typeof variants} variant
 * @returns {Promise<string>} The build folder.
 */
export async function configureNative(variant) {
  await ensureCMake();
  await ensureCompiler();
  const folder = `build/${variant}`;
  try {
    await configure(folder, [...variants[variant], "-DTHOUGHTGRAPH_FETCH=OFF"]);
  } catch (error) {
    // The words are those of cmake/dependencies.cmake.
    if (!(error instanceof Failure && error.message.includes("Missing library"))) throw error;
    await configure(folder, [...variants[variant], "-DTHOUGHTGRAPH_FETCH=ON", ...condaLibraries()]);
  }
  return folder;
}

/** @returns {string[]} CMake options that point to conda-forge's libraries, if they can be had. */
function condaLibraries() {
  try {
    const prefix = condaPrefix("native-libraries", ["nlohmann_json", "gtest"]);
    // Its GoogleTest needs its C++ runtime, which may be newer than the system's.
    return [`-DCMAKE_PREFIX_PATH=${prefix}`, `-DCMAKE_EXE_LINKER_FLAGS=-L"${prefix}/lib" -Wl,-rpath,"${prefix}/lib"`];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error("conda-forge is not available, so CMake will download nlohmann/json and GoogleTest.");
    return [];
  }
}

/** @param {keyof typeof variants} variant */
export async function testNative(variant) {
  const folder = await configureNative(variant);
  compile(folder);
  run("ctest", ["--test-dir", folder, "--parallel", jobs, "--output-on-failure", "--no-tests=error", "--progress"]);
}
