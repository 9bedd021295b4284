#include "core/system/judge.h"

#include "core/engine/stimuli.h"
#include "core/io/token_tracker.h"
#include "core/system/former_inputs.h"

#include <ranges>

namespace pathfront::inline system {

struct Judge::Executors {
    explicit Executors(const MachineRef& machine) : steps(machine), plain(machine) {}

    StepJudge steps;
    Tracer plain;
};

Judge::Judge(MachineRef machine, bool keepsChoices)
    : machine_(std::move(machine)), executors_(std::make_shared<Executors>(machine_)), keepsChoices_(keepsChoices),
      candidates_(executors_->steps.initial()) {}

Judgement Judge::start(const AdapterReply* reply, std::optional<TimeWindow> window) {
    candidates_.erase(candidates_.begin() + 1, candidates_.end());
    JudgedCandidate& only = candidates_.front();
    only.timed = {machine_->initial()};
    only.oracle.startTest();
    only.chosen.reset();
    steps_ = 0;
    isReopened_ = false;
    foresee(nullptr, window, 0);
    return reply != nullptr ? advance(*reply) : advance({.checksOutputs = false});
}

StepJudge& Judge::foresee(const Stimulus* stimulus, std::optional<TimeWindow> window, std::size_t mostOutputs) {
    StepJudge& steps = executors_->steps;
    steps.begin(window, mostOutputs, StepDetail::All);
    for (std::size_t i = 0; i < (stimulus != nullptr ? candidates_.size() : 1); ++i) {
        steps.foresee(candidates_, i, stimulus);
    }
    return steps;
}

std::string Judge::objectionTo(const Stimulus& stimulus, std::optional<TimeWindow> window) {
    const StepJudge& steps = foresee(&stimulus, window, 0);
    return steps.isOpenInSilence() ? steps.trouble() : "";
}

bool Judge::mustGive(const Stimulus& stimulus, TimeWindow window, const std::vector<Output>& outputs) {
    return foresee(&stimulus, window, outputs.size()).foreseesOnly(outputs);
}

std::string Judge::requestFor(const Stimulus& stimulus) {
    std::set<std::int64_t> avoided;
    for (const int cell : machine_->tokenArguments(stimulus.input)) {
        const std::int64_t token = stimulus.arguments.cells[cell];
        for (const std::int64_t twin : oracle().twinsOf(token)) {
            if (wouldPassFor(executors_->plain, configuration(), stimulus, cell, twin)) {
                avoided.insert(token);
            }
        }
    }
    const Step step{machine_->model().inputs[stimulus.input].name, argumentsOf(*machine_, stimulus)};
    std::string request;
    for (JudgedCandidate& candidate : std::views::reverse(candidates_)) {
        request = candidate.oracle.requestFor(step, avoided);
    }
    return request;
}

std::optional<Stimulus> Judge::adoptFormerInput(const Step& step) {
    Executor& executor = executors_->plain.executor;
    std::optional<Stimulus> stimulus;
    for (JudgedCandidate& candidate : candidates_) {
        executor.load(candidate.timed.configuration);
        stimulus = forFormerInput(executor, step.input, step.arguments);
        executor.save(candidate.timed.configuration);
    }
    return stimulus;
}

Judgement Judge::judge(const Stimulus& stimulus, const AdapterReply& reply, std::optional<TimeWindow> window,
                       bool mayBePartial) {
    StepJudge& steps = foresee(&stimulus, window, reply.outputs.size() + reply.events.size());
    if (mayBePartial && steps.mayGoOn(candidates_, reply)) {
        return {.kind = Judgement::Kind::Wrong, .lacksOutputs = true};
    }
    return advance(reply);
}

void Judge::reopenStep() {
    --steps_;
    isReopened_ = true;
}

Judgement Judge::advance(const AdapterReply& reply) {
    using Verdict = StepJudge::Verdict;
    StepJudge& steps = executors_->steps;
    const Verdict verdict =
        steps.advance(candidates_, reply, nullptr, keepsChoices_ ? std::optional(steps_) : std::nullopt);
    if (verdict == Verdict::OutOfScope) {
        return {.kind = Judgement::Kind::OutOfScope, .reason = steps.trouble(), .fault = steps.fault()};
    }
    if (verdict != Verdict::Allowed) {
        Judgement wrong{.kind = Judgement::Kind::Wrong,
                        .failure = steps.failure(candidates_, reply),
                        .lacksOutputs = verdict == Verdict::LacksOutputs};
        wrong.failure.step = steps_;
        return wrong;
    }
    fired_.resize(isReopened_ ? fired_.size() : 0);
    fired_.insert(fired_.end(), steps.fired().begin(), steps.fired().end());
    const std::vector<Step> earlier = std::exchange(isReopened_, false) ? lastSteps_ : std::vector<Step>();
    steps.takeSteps(lastSteps_);
    // The parts are paired by no more than their place, which serves for telling what the step may have been.
    for (std::size_t i = 0; i < lastSteps_.size() && !earlier.empty(); ++i) {
        const Step& part = earlier[std::min(i, earlier.size() - 1)];
        lastSteps_[i].fired.insert(lastSteps_[i].fired.begin(), part.fired.begin(), part.fired.end());
        lastSteps_[i].outputs.insert(lastSteps_[i].outputs.begin(), part.outputs.begin(), part.outputs.end());
    }
    ++steps_;
    return {};
}

std::string Judge::expectationOf(const Stimulus* stimulus, std::optional<TimeWindow> window) {
    return foresee(stimulus, window, 0).expectation(candidates_, true);
}

bool Judge::mayHaveTaken(const Step& step) const {
    const auto isLike = [&](const Step& taken) {
        return taken.fired == step.fired && areTheSameCalls(taken.outputs, step.outputs);
    };
    return std::ranges::any_of(lastSteps_, isLike);
}

void Judge::giveChoices(Stimulus& stimulus, std::size_t step, const ChosenWays* chosen) const {
    const Model& model = machine_->model();
    for (const Field& parameter : model.inputs[stimulus.input].parameters) {
        const auto isItsChoice = [&](const auto& taken) {
            return model.variables[model.choices[taken.first].variable].name == parameter.name;
        };
        if (parameter.hidden) {
            Cell& way = stimulus.arguments.cells[parameter.offset] = 0;
            if (chosen != nullptr && chosen->step == step) {
                const auto taken = std::ranges::find_if(chosen->ways, isItsChoice);
                way = taken != chosen->ways.end() ? taken->second : 0;
            }
        }
    }
}

std::vector<Stimulus> Judge::plan(std::vector<Stimulus> stimuli) const {
    const ChosenWays* chosen = candidates_.front().chosen.get();
    for (std::size_t step = stimuli.size(); step > 0 && !machine_->model().choices.empty(); --step) {
        while (chosen != nullptr && chosen->step > step) {
            chosen = chosen->earlier.get();
        }
        giveChoices(stimuli[step - 1], step, chosen);
    }
    return stimuli;
}

Stimulus Judge::planLast(Stimulus stimulus) const {
    giveChoices(stimulus, steps_ - 1, candidates_.front().chosen.get());
    return stimulus;
}

} // namespace pathfront::inline system
