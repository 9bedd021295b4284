#include "core/explore/move_graph.h"
#include "core/model/chart/chart_lowering.h"
#include "core/search/random.h"
#include <set>

namespace pathfront::inline explore {

MoveGraph::MoveGraph(std::shared_ptr<const MoveRules> rules, std::stop_token stop)
    : rules_(std::move(rules)), executor_(rules_->machine()), finder_(rules_, std::move(stop)),
      timesHeld_(executor_.machine().model().watches.size()), nearest_(executor_.machine().model().states.size()) {
    if (executor_.start(&watcher_)) {
        const Move move = arrive(0, true);
        start_ = keep(std::span(&move, 1)).data();
        nodes_.front().depth = 0;
        nearest_[state(0)] = 0;
        ++moveCount_;
    }
}

template <typename T>
std::span<const T> MoveGraph::keep(std::span<const T> items) {
    if (items.empty()) {
        return {};
    }
    T* kept = std::pmr::polymorphic_allocator<T>(&arena_).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), kept);
    arenaBytes_ += items.size_bytes();
    return {kept, items.size()};
}

void MoveGraph::loadNode(NodeId node) {
    if (loaded_ != nodes_[node].variables) {
        loaded_ = nodes_[node].variables;
        executor_.loadVariables(variables_[*loaded_]);
    }
    executor_.setState(nodes_[node].state);
}

// Describes the step that the executor has just taken.
MoveGraph::Move MoveGraph::arrive(CellsTable::Id before, bool changed) {
    const int state = executor_.state();
    CellsTable::Id id = before;
    if (changed) {
        Cells& values = variables_.draft();
        executor_.saveVariables(values);
        rules_->forgetDead(state, values, executor_);
        id = variables_.intern();
        loaded_.reset();
    }
    const auto [found, fresh] =
        nodeIds_.try_emplace((std::uint64_t{id} << 32U) | static_cast<std::uint32_t>(state), nodes_.size());
    if (fresh) {
        nodes_.push_back({state, id});
        noteLikeness(found->second);
    }
    return {.to = found->second,
            .fired = keep(executor_.fired()),
            .watches = keep<int>(watcher_.held),
            .index = moveCount_};
}

void MoveGraph::noteLikeness(NodeId node) {
    const TimeAndTokens& timeAndTokens = rules_->timeAndTokens();
    if (!timeAndTokens.issuesTokens() && !executor_.machine().model().now) {
        return;
    }
    Cells& shape = shapes_.draft() = variables(node);
    if (timeAndTokens.issuesTokens()) {
        timeAndTokens.renumberTokens(shape);
    }
    timeAndTokens.shiftTime(shape);
    shape.cells.push_back(state(node));
    const CellsTable::Id id = shapes_.intern();
    firstOfShape_.resize(std::max<std::size_t>(firstOfShape_.size(), id + 1), node);
    likenesses_.push_back(firstOfShape_[id]);
}

std::optional<MoveGraph::Move> MoveGraph::take(NodeId node, int input, const Cells& arguments) {
    loadNode(node);
    ++steps_;
    watcher_.held.clear();
    if (!executor_.send(input, arguments, executor_.machine().model().watches.empty() ? nullptr : &watcher_)) {
        loaded_.reset();
        ++faultySteps_;
        const auto known = std::ranges::find(faults_, executor_.fault(), &FaultingStep::fault);
        if (known == faults_.end()) {
            faults_.push_back({executor_.fault(), node, {input, arguments}});
        } else if (nodes_[node].depth < nodes_[known->from].depth) {
            *known = {executor_.fault(), node, {input, arguments}};
        }
        return std::nullopt;
    }
    if (executor_.fired().empty() && watcher_.held.empty()) {
        return std::nullopt;
    }
    Move move = arrive(nodes_[node].variables,
                       std::ranges::any_of(executor_.fired(), [&](int t) { return rules_->changesVariables(t); }));
    move.input = input;
    arguments_.draft() = arguments;
    move.arguments = arguments_.intern();
    if (Node& to = nodes_[move.to]; nodes_[node].depth + 1 < to.depth) {
        to = {to.state, to.variables, to.moves, nodes_[node].depth + 1, node, input, move.arguments};
        std::optional<NodeId>& nearest = nearest_[to.state];
        nearest = nearest && nodes_[*nearest].depth <= to.depth ? nearest : move.to;
    }
    return move;
}

const MoveGraph::Move* MoveGraph::follow(NodeId node, const Stimulus& stimulus) {
    const std::optional<Move> move = take(node, stimulus.input, stimulus.arguments);
    moveCount_ += move ? 1 : 0;
    return move ? keep(std::span(&*move, 1)).data() : nullptr;
}

MoveGraph::NodeId MoveGraph::after(NodeId node, std::span<const Stimulus> inputs) {
    for (const Stimulus& stimulus : inputs) {
        const Move* move = follow(node, stimulus);
        node = move != nullptr ? move->to : node;
    }
    return node;
}

Inputs MoveGraph::stimuli(std::span<const Move* const> moves) const {
    Inputs inputs(moves.size());
    std::ranges::transform(moves, inputs.begin(), [this](const Move* move) { return stimulus(*move); });
    return inputs;
}

bool MoveGraph::isFound(const Move& move) {
    constexpr std::size_t kMostCompared = 16;
    const auto isAlike = [&](const Move& other) {
        return other.to == move.to && std::ranges::equal(other.fired, move.fired) &&
               std::ranges::equal(other.watches, move.watches);
    };
    if (std::ranges::any_of(std::span(found_).first(std::min(found_.size(), kMostCompared)), isAlike)) {
        return true;
    }
    if (found_.size() < kMostCompared) {
        return false;
    }
    auto hash = Random::derive(move.to, move.fired.size());
    for (const std::span<const int> part : {move.fired, move.watches}) {
        std::ranges::for_each(part, [&](int index) { hash = Random::derive(hash, index); });
    }
    const auto [known, isNew] = foundByHash_.insert(hash, static_cast<int>(found_.size()));
    return !isNew && isAlike(found_[known]);
}

void MoveGraph::add(NodeId node, int input, const Cells& arguments) {
    const std::optional<Move> move = take(node, input, arguments);
    if (move && !isFound(*move)) {
        found_.push_back(*move);
        ++moveCount_;
        // Among very many watches, one that nearly always holds would make every move as large as the model.
        constexpr int kOften = 8;
        for (const int watch : move->watches) {
            if (++timesHeld_[watch] == kOften && executor_.machine().watchesAt(state(node)).size() > kManyWatches) {
                watcher_.ignore(watch);
            }
        }
    }
}

void MoveGraph::addWithEachToken(NodeId node, int input, const Cells& arguments) {
    const std::vector<int>& cells = executor_.machine().tokenArguments(input);
    if (cells.size() != 1) {
        add(node, input, arguments);
    }
    for (const int cell : cells) {
        Cells other = arguments;
        for (const Cell token : rules_->timeAndTokens().tokens(variables(node))) {
            other.cells[cell] = token;
            add(node, input, other);
        }
    }
}

void MoveGraph::addMovesFor(NodeId node, ReachTarget reachTarget, int input) {
    const bool transition = reachTarget.kind == ReachTarget::Kind::Transition;
    if (!transition && timesHeld_[reachTarget.index] > 0) {
        return;
    }
    loadNode(node);
    std::optional<Cells> arguments = finder_.find(executor_, reachTarget, input);
    if (!arguments) {
        return;
    }
    const std::pair before(found_.size(), faultySteps_);
    addWithEachToken(node, input, *arguments);
    if (found_.size() == before.first && faultySteps_ > before.second) {
        loadNode(node);
        arguments = finder_.findFaultless(executor_, reachTarget, input);
        loaded_.reset();
        if (!arguments) {
            return;
        }
        addWithEachToken(node, input, *arguments);
    }
    if (!transition) {
        return;
    }
    const auto fire = [&](const Cells& other) {
        loadNode(node);
        ++steps_;
        loaded_.reset();
        return executor_.send(input, other) && executor_.firedOnInput(reachTarget.index);
    };
    for (const Cells& variant : finder_.variants(executor_, reachTarget.index, *arguments, fire)) {
        add(node, input, variant);
    }
}

void MoveGraph::addMovesOn(NodeId node, const MoveRules::Reaction& reaction) {
    const int input = reaction.input;
    if (input == executor_.machine().model().wait) {
        for (const Cells& arguments : rules_->timeAndTokens().waitArguments(state(node), variables(node))) {
            add(node, input, arguments);
        }
    } else if (rules_->space(input).all.empty()) {
        for (const int transition : reaction.transitions) {
            addMovesFor(node, {ReachTarget::Kind::Transition, transition}, input);
        }
    } else {
        for (const Cells& arguments : rules_->space(input).all) {
            addWithEachToken(node, input, arguments);
        }
    }
}

std::span<const MoveGraph::Move> MoveGraph::moves(NodeId node) {
    if (nodes_[node].moves) {
        return *nodes_[node].moves;
    }
    const Machine& machine = executor_.machine();
    const int here = state(node);
    for (const MoveRules::Reaction& reaction : rules_->reactions(here)) {
        if (reaction.mayHappen(variables(node).cells.data())) {
            addMovesOn(node, reaction);
        }
    }
    for (const int index : machine.watchesAt(here)) {
        if (const int input = machine.model().watches[index].input;
            input != kNoInput && rules_->space(input).all.empty()) {
            addMovesFor(node, {ReachTarget::Kind::Watch, index}, input);
        }
    }

    return nodes_[node].moves.emplace(keepFound());
}

std::span<const MoveGraph::Move> MoveGraph::someMoves(NodeId node, std::span<const ReachTarget> reachTargets) {
    const Machine& machine = executor_.machine();
    const Model& model = machine.model();
    const auto addIfOnInput = [&](ReachTarget reachTarget, int source, int input) {
        if (source == state(node) && input != kNoInput && input != model.wait) {
            addMovesFor(node, reachTarget, input);
        }
    };
    for (const ReachTarget target : reachTargets) {
        if (target.kind == ReachTarget::Kind::Watch) {
            addIfOnInput(target, model.watches[target.index].state, model.watches[target.index].input);
        } else {
            const int tried = machine.asTried(target.index);
            addIfOnInput({target.kind, tried}, stateTriedIn(model.transitions[tried]), model.transitions[tried].input);
        }
    }
    std::set<int> arrivals{state(node)};
    for (const int index : machine.leaving(state(node))) {
        const Transition& transition = model.transitions[index];
        const auto holds = [&](const CellBound& bound) {
            return bound.cell >= model.variableCells || bound.holds(variables(node).cells[bound.cell]);
        };
        if (std::ranges::all_of(machine.boundsOf(index).bounds, holds) && !arrivals.contains(transition.target)) {
            const std::size_t before = found_.size();
            addIfOnInput({ReachTarget::Kind::Transition, index}, transition.source, transition.input);
            arrivals.insert(found_.size() > before ? transition.target : transition.source);
        }
    }
    return keepFound();
}

std::span<const MoveGraph::Move> MoveGraph::keepFound() {
    for (const Move& move : found_) {
        for (const int watch : move.watches) {
            timesHeld_[watch] = 0;
            watcher_.ignore(watch, false);
        }
    }
    const std::span<const Move> kept = keep<Move>(found_);
    found_.clear();
    foundByHash_ = {};
    return kept;
}

std::vector<Stimulus> MoveGraph::route(NodeId node) const {
    std::vector<Stimulus> stimuli;
    for (; nodes_[node].depth > 0; node = nodes_[node].parent) {
        stimuli.push_back({nodes_[node].input, arguments_[nodes_[node].arguments]});
    }
    std::ranges::reverse(stimuli);
    return stimuli;
}

std::vector<std::vector<Stimulus>> MoveGraph::faultyInputs() const {
    std::vector<std::vector<Stimulus>> all;
    for (const FaultingStep& faulty : faults_) {
        all.emplace_back(route(faulty.from)).push_back(faulty.stimulus);
    }
    return all;
}

std::int64_t MoveGraph::evaluations() const {
    return steps_ + finder_.trials();
}

std::size_t MoveGraph::bytes() const {
    constexpr std::size_t kMapEntry = 40;
    return arenaBytes_ + variables_.bytes() + arguments_.bytes() + shapes_.bytes() +
           nodes_.size() * (sizeof(Node) + kMapEntry);
}

} // namespace pathfront::inline explore
