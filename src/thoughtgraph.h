#pragma once

// The whole native API: #include <thoughtgraph/thoughtgraph.h>
#include "core/error.h"
#include "core/json.h"
#include "reading/readers.h"
#include "tasks/doc_merge/parser.h"
#include "tasks/doc_merge/prompter.h"
#include "tasks/keyword_counting/parser.h"
#include "tasks/keyword_counting/prompter.h"
#include "tasks/set_intersection/parser.h"
#include "tasks/set_intersection/prompter.h"
#include "tasks/sorting/parser.h"
#include "tasks/sorting/prompter.h"
