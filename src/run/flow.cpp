#include "flow.h"

#include <utility>

#include "../core/error.h"

namespace thoughtgraph {

using Kind = Flow::Kind;

/// A walk through a tree from left to right, which pauses where the tree is still waiting.
struct Flows::Walk {
  std::vector<Flow*> ahead;
  bool entersBranches;
  std::function<void(std::vector<Flow*>)> then;
  std::vector<Flow*> found;
};

Flow* Flows::waiting() {
  if (flows_.size() >= mostFlows_) {
    limitExceeded(
        "The graph passes thoughts on more often than the limit of 3 million times, and 100 for each request");
  }
  return &flows_.emplace_back();
}

Flow* Flows::leaf(Entry entry) {
  Flow* flow = waiting();
  flow->kind = Kind::Leaf;
  flow->entry = std::move(entry);
  return flow;
}

Flow* Flows::list(std::vector<Flow*> children, Kind kind) {
  Flow* flow = waiting();
  flow->kind = kind;
  flow->children = std::move(children);
  return flow;
}

Flow* Flows::listOf(const Entries& entries) {
  if (entries.size() == 1) return leaf(entries[0]);
  std::vector<Flow*> leaves;
  leaves.reserve(entries.size());
  for (const Entry& entry : entries) leaves.push_back(leaf(entry));
  return list(std::move(leaves));
}

void Flows::when(Flow* flow, std::function<void()> work) {
  flow->kind == Kind::Waiting ? flow->waiters.push_back(std::move(work)) : later(std::move(work));
}

void Flows::settle(Flow* flow) {
  for (auto& work : std::exchange(flow->waiters, {})) later(std::move(work));
}

void Flows::resolve(Flow* waiting, Flow* source) {
  if (source->kind == Kind::Waiting) return when(source, [this, waiting, source] { resolve(waiting, source); });
  waiting->kind = source->kind;
  waiting->entry = source->entry;
  waiting->children = source->children;
  settle(waiting);
}

Flow* Flows::each(Flow* flow, Replace replace) {
  return replaced(flow, std::make_shared<const Replace>(std::move(replace)), "");
}

Flow* Flows::replaced(Flow* flow, const std::shared_ptr<const Replace>& replace, std::string place) {
  if (flow->kind == Kind::List && flow->children.empty()) return flow;
  Flow* result = waiting();
  when(flow, [this, flow, replace, result, place = std::move(place)] {
    if (flow->kind == Kind::Leaf) return resolve(result, (*replace)(flow->entry, place));
    const bool indexed = flow->kind == Kind::List && flow->children.size() > 1;
    const std::string prefix = indexed && !place.empty() ? place + "." : place;
    for (size_t i = 0; i < flow->children.size(); ++i) {
      result->children.push_back(replaced(flow->children[i], replace, indexed ? prefix + std::to_string(i) : place));
    }
    result->kind = flow->kind;
    settle(result);
  });
  return result;
}

void Flows::resume(const std::shared_ptr<Walk>& walk) {
  while (!walk->ahead.empty()) {
    Flow* flow = walk->ahead.back();
    if (flow->kind == Kind::Waiting) return when(flow, [this, walk] { resume(walk); });
    walk->ahead.pop_back();
    if (flow->kind == Kind::Leaf || (flow->kind == Kind::Branch && !walk->entersBranches)) {
      walk->found.push_back(flow);
    } else {
      walk->ahead.insert(walk->ahead.end(), flow->children.rbegin(), flow->children.rend());
    }
  }
  walk->then(std::move(walk->found));
}

void Flows::whenBranched(Flow* flow, std::function<void(std::vector<Flow*>)> then) {
  when(flow, [this, walk = std::make_shared<Walk>(Walk{{flow}, false, std::move(then)})] { resume(walk); });
}

void Flows::whenComplete(Flow* flow, std::function<void(Entries)> then) {
  auto collect = [then = std::move(then)](const std::vector<Flow*>& leaves) {
    Entries entries;
    entries.reserve(leaves.size());
    for (const Flow* leaf : leaves) entries.push_back(leaf->entry);
    then(std::move(entries));
  };
  when(flow, [this, walk = std::make_shared<Walk>(Walk{{flow}, true, std::move(collect)})] { resume(walk); });
}

void Flows::drain() {
  while (!queue_.empty()) {
    const std::function<void()> work = std::move(queue_.front());
    queue_.pop_front();
    work();
  }
}

Entries Flows::arrived(const Flow* flow) {
  Entries entries;
  for (std::vector<const Flow*> ahead{flow}; !ahead.empty();) {
    const Flow* next = ahead.back();
    ahead.pop_back();
    if (next->kind == Kind::Leaf) entries.push_back(next->entry);
    ahead.insert(ahead.end(), next->children.rbegin(), next->children.rend());
  }
  return entries;
}

}  // namespace thoughtgraph
