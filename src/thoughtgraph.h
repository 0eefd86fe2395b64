#pragma once

// The whole native API: #include <thoughtgraph/thoughtgraph.h>
#include "core/error.h"
#include "core/json.h"
#include "graph/shapes.h"
#include "reading/readers.h"
#include "run/reference_graph.h"
#include "run/views.h"
#include "tasks/doc_merge/parser.h"
#include "tasks/doc_merge/prompter.h"
#include "tasks/keyword_counting/parser.h"
#include "tasks/keyword_counting/prompter.h"
#include "tasks/runs.h"
#include "tasks/set_intersection/parser.h"
#include "tasks/set_intersection/prompter.h"
#include "tasks/simulated_model.h"
#include "tasks/sorting/parser.h"
#include "tasks/sorting/prompter.h"
