#include "core/generate/fronts/observability.h"

#include "core/engine/tracer.h"
#include "core/explore/move_graph.h"

#include <deque>
#include <unordered_set>

namespace pathfront::inline generate {
namespace {

MachineRef withoutTheWorkOf(const Machine& machine, int target) {
    Model model = machine.model();
    Transition& idle = model.transitions[target];
    if (idle.input == kNoInput) {
        model.transitions.erase(model.transitions.begin() + target); // staying put, it would fire for ever
    } else {
        idle.target = idle.source;
        idle.action.clear();
    }
    return std::make_shared<Machine>(std::move(model));
}

/// The same inputs sent to both machines.
struct SideBySide {
    Tracer right;
    Tracer wrong;

    /// Whether their outputs differ somewhere. A fault of the wrong machine is a difference.
    bool differOn(std::span<const Stimulus> test) {
        return right.start().outputs != wrong.start().outputs || wrong.executor.fault() ||
               std::ranges::any_of(test, [&](const Stimulus& stimulus) { return differOn(stimulus); });
    }

    bool differOn(const Stimulus& stimulus) {
        const std::optional<Step> expected = right.send(stimulus);
        const std::optional<Step> actual = wrong.send(stimulus);
        return expected && (!actual || actual->outputs != expected->outputs);
    }
};

} // namespace

ObservabilityCheck::ObservabilityCheck(MachineRef machine, int target)
    : machine_(std::move(machine)), lacking_(withoutTheWorkOf(*machine_, target)) {}

bool ObservabilityCheck::shows(std::span<const Stimulus> test) const {
    return SideBySide{Tracer(machine_), Tracer(lacking_)}.differOn(test);
}

// Breadth first over pairs of configurations, with the inputs that the graph offers for the right machine.
std::optional<std::vector<Stimulus>> ObservabilityCheck::extension(std::span<const Stimulus> test,
                                                                   const std::stop_token& stop) const {
    SideBySide both{Tracer(machine_), Tracer(lacking_)};
    if (both.differOn(test)) {
        return std::vector<Stimulus>();
    }
    MoveGraph graph(std::make_shared<MoveRules>(machine_), stop);
    if (graph.start() == nullptr) {
        return std::nullopt;
    }

    struct Pair {
        MoveGraph::NodeId node;
        int parent;
        Stimulus stimulus;
        Configuration right;
        Configuration wrong;
    };

    std::deque<Pair> pairs;
    std::unordered_set<std::uint64_t> seen;
    const auto reach = [&](Pair pair) {
        both.right.executor.save(pair.right);
        both.wrong.executor.save(pair.wrong);
        if (seen.insert(Random::derive(pair.right.hash(), pair.wrong.hash())).second) {
            pairs.push_back(std::move(pair));
        }
    };
    MoveGraph::NodeId end = graph.start()->to;
    for (const Stimulus& stimulus : test) {
        const MoveGraph::Move* move = graph.follow(end, stimulus);
        end = move != nullptr ? move->to : end;
    }
    reach({end, -1});

    const std::size_t mostPairs = 4'000'000 / (machine_->model().variableCells + 30);
    for (int at = 0; at < std::ssize(pairs) && pairs.size() < mostPairs && !stop.stop_requested(); ++at) {
        for (const MoveGraph::Move& move : graph.moves(pairs[at].node)) {
            both.right.executor.load(pairs[at].right);
            both.wrong.executor.load(pairs[at].wrong);
            if (both.differOn(graph.stimulus(move))) {
                std::vector further{graph.stimulus(move)};
                for (int back = at; back > 0; back = pairs[back].parent) {
                    further.insert(further.begin(), pairs[back].stimulus);
                }
                return further;
            }
            if (!both.right.executor.fault()) {
                reach({move.to, at, graph.stimulus(move)});
            }
        }
    }
    return std::nullopt;
}

} // namespace pathfront::inline generate
