#include "core/solve/quest.h"

namespace pathfront {
namespace {

class QuestObserver : public ExecutionObserver {
public:
    explicit QuestObserver(const Quest& quest) : quest_(quest) {}

    void beforeReacting(Executor& executor, int input) override {
        if (quest_.watch != nullptr && executor.state() == quest_.state && input == quest_.input) {
            seen = seen || executor.truth(quest_.watch->condition).value_or(false);
        }
    }

    void beforeFiring(Executor& /*executor*/, int transition) override {
        seen = seen || transition == quest_.transition;
    }

    bool seen = false;

private:
    const Quest& quest_;
};

} // namespace

Quest::Quest(const Model& model, Aim aim) {
    if (aim.kind == Aim::Kind::Watch) {
        watch = &model.watches[aim.index];
        state = watch->state;
        input = watch->input;
    } else {
        transition = aim.index;
        state = model.transitions[transition].source;
        input = model.transitions[transition].input;
        timed = model.transitions[transition].after > 0;
    }
}

Quest::Quest(const Model& model, const Fault& sought) : Quest(model, Aim{Aim::Kind::Transition, sought.transition}) {
    fault = sought;
}

Term Quest::attempt(SymbolicRun& run) const {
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

Quest::Replay Quest::replay(const MachineRef& machine, const Configuration* from,
                            std::span<const Stimulus> stimuli) const {
    Executor executor(machine);
    QuestObserver observer(*this);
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

} // namespace pathfront
