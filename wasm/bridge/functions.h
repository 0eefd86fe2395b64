#pragma once

#include "bridge.h"

/// The module's free functions. Each comment names the arguments.
namespace thoughtgraph::bridge {

Value describeTasks(const Arguments& arguments);
/// A task's name, and its definition if that is JSON. Gives the keys that the input must have.
Value checkTask(const Arguments& arguments);
/// A problem.
Value estimate(const Arguments& arguments);
/// Task, input, expected answer and answer.
Value grade(const Arguments& arguments);
/// A reader's name, a reply, and the reader's options.
Value readReply(const Arguments& arguments);
/// The file's text.
Value openReferenceGraph(const Arguments& arguments);
/// {seed, errorRate, id, prompt, maxTokens?}.
Value simulate(const Arguments& arguments);
/// A text.
Value countTokens(const Arguments& arguments);
/// A reply so far, and its prompt.
Value isLooping(const Arguments& arguments);
/// Documents, answer, evidence and decisions.
Value reviewMerge(const Arguments& arguments);
/// Two texts.
Value changesBetween(const Arguments& arguments);
/// A text, and quotes from it. Gives {spans, exact} or null for each, and leaves the slicing to JavaScript.
Value findQuotes(const Arguments& arguments);
/// A text, and {tokens, overlap?}. Gives the spans.
Value splitText(const Arguments& arguments);

}  // namespace thoughtgraph::bridge
