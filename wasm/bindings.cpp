#include <emscripten/bind.h>

#include "bridge/bridge.h"

EMSCRIPTEN_BINDINGS(thoughtgraph) {
  emscripten::function("reserve", &thoughtgraph::bridge::reserve);
  emscripten::function("invoke", &thoughtgraph::bridge::invoke);
  emscripten::function("outputSize", &thoughtgraph::bridge::outputSize);
}
