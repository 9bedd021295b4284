#include "core/analysis/solver/solver_goal.h"

namespace pathfront::inline analysis {
namespace {

class SolverGoalObserver : public ExecutionObserver {
public:
    explicit SolverGoalObserver(const SolverGoal& solverGoal) : solverGoal_(solverGoal) {}

    void beforeReacting(Executor& executor, int input) override {
        if (solverGoal_.watch != nullptr && executor.state() == solverGoal_.state && input == solverGoal_.input) {
            seen = seen || executor.truth(solverGoal_.watch->condition).value_or(false);
        }
    }

    void beforeFiring(Executor& /*executor*/, int transition) override {
        seen = seen || transition == solverGoal_.transition;
    }

    bool seen = false;

private:
    const SolverGoal& solverGoal_;
};

} // namespace

SolverGoal::SolverGoal(const Model& model, ReachTarget reachTarget) {
    if (reachTarget.kind == ReachTarget::Kind::Watch) {
        watch = &model.watches[reachTarget.index];
        state = watch->state;
        input = watch->input;
    } else {
        transition = reachTarget.index;
        state = model.transitions[transition].source;
        input = model.transitions[transition].input;
        timed = model.transitions[transition].fromRest;
    }
}

SolverGoal::SolverGoal(const Model& model, const Fault& sought)
    : SolverGoal(model, ReachTarget{ReachTarget::Kind::Transition, sought.transition}) {
    fault = sought;
}

Term SolverGoal::attempt(SymbolicRun& run) const {
    if (watch != nullptr) {
        run.requireCondition(watch->condition, input);
        return run.condition();
    }
    run.reach(transition);
    const std::size_t earlier = run.hazards().size();
    run.fire(transition);
    // An endless chain is no one operation's fault, so the most that terms can say is that its transition fires.
    return fault && fault.kind != FaultKind::EndlessChain ? run.faultsSince(earlier, fault) : run.condition();
}

SolverGoal::Replay SolverGoal::replay(const MachineRef& machine, const Configuration* from,
                                      std::span<const Stimulus> stimuli) const {
    Executor executor(machine);
    SolverGoalObserver observer(*this);
    Replay replay;
    const auto note = [&] {
        replay.fired.insert(replay.fired.end(), executor.fired().begin(), executor.fired().end());
    };
    bool running = true;
    if (from != nullptr) {
        executor.load(*from);
    } else {
        running = executor.start(&observer);
        note();
    }
    std::size_t sent = 0;
    for (; running && sent < stimuli.size(); ++sent) {
        observer.seen = false;
        running = executor.send(stimuli[sent].input, stimuli[sent].arguments, &observer);
        note();
    }
    replay.fault = executor.fault();
    replay.state = executor.state();
    replay.achieved = sent == stimuli.size() && (fault ? replay.fault == fault : running && observer.seen);
    return replay;
}

} // namespace pathfront::inline analysis
