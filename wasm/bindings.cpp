#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "bridge/bridge.h"

EM_JS(size_t, askHost, (const char* json, size_t size), { return Module["host"](json, size); });

size_t thoughtgraph::bridge::reachHost(std::string_view json) { return askHost(json.data(), json.size()); }

EMSCRIPTEN_BINDINGS(thoughtgraph) {
  emscripten::function("reserve", &thoughtgraph::bridge::reserve);
  emscripten::function("invoke", &thoughtgraph::bridge::invoke);
  emscripten::function("outputSize", &thoughtgraph::bridge::outputSize);
}
