#include "core/system/judge.h"

#include "core/engine/stimuli.h"
#include "core/system/adapter_process.h"
#include "core/system/former_inputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ranges>

namespace pathfront::inline system {

struct Judge::Executors {
    explicit Executors(const MachineRef& machine) : branching(machine), plain(machine) {}

    BranchingExecutor branching;
    Tracer plain;
};

// A long list must not be freed by recursion.
Judge::Chosen::~Chosen() {
    for (std::shared_ptr<const Chosen> next = std::move(earlier); next.use_count() == 1;) {
        next = std::shared_ptr(next->earlier);
    }
}

Judge::Judge(MachineRef machine, bool keepsChoices)
    : machine_(std::move(machine)), executors_(std::make_shared<Executors>(machine_)), keepsChoices_(keepsChoices),
      candidates_{{{{machine_->initial()}}, Oracle(machine_->model()), TokenTracker(machine_->model())}} {}

Judgement Judge::start(const AdapterReply* reply, std::optional<TimeWindow> window) {
    candidates_.erase(candidates_.begin() + 1, candidates_.end());
    Candidate& only = candidates_.front();
    only.oracle.startTest();
    only.tokens = TokenTracker(machine_->model());
    only.chosen.reset();
    steps_ = 0;
    return advance(prospectsOf(nullptr, window, 0), reply);
}

auto Judge::prospectsOf(const Stimulus* stimulus, std::optional<TimeWindow> window, std::size_t mostOutputs)
    -> Prospects {
    BranchingExecutor& executor = executors_->branching;
    Prospects prospects;
    std::size_t ways = 0;
    for (const Candidate& candidate : candidates_) {
        StepWays& next = prospects.emplace_back(stimulus != nullptr
                                                    ? executor.send(candidate.way.after, *stimulus, window, mostOutputs)
                                                    : executor.start(window));
        if (ways += next.ways.size(); ways > BranchingExecutor::kMostWays) {
            next.trouble = fmt::format("the system may have gone more than {} ways", BranchingExecutor::kMostWays);
        }
        if (!next.trouble.empty() || stimulus == nullptr) {
            break;
        }
    }
    return prospects;
}

bool Judge::maySend(const Stimulus& stimulus, std::optional<TimeWindow> window) {
    return prospectsOf(&stimulus, window, 0).back().trouble.empty();
}

std::string Judge::requestFor(const Stimulus& stimulus) {
    TokenChanges news;
    for (const int cell : machine_->tokenArguments(stimulus.input)) {
        const std::int64_t token = stimulus.arguments.cells[cell];
        for (const std::int64_t twin : oracle().twinsOf(token)) {
            if (wouldPassFor(executors_->plain, configuration(), stimulus, cell, twin)) {
                news.avoided.emplace(token, twin);
            }
        }
    }
    const Step step{machine_->model().inputs[stimulus.input].name, argumentsOf(*machine_, stimulus)};
    std::string request;
    for (Candidate& candidate : std::views::reverse(candidates_)) {
        candidate.oracle.expect(news);
        request = candidate.oracle.requestFor(step);
    }
    return request;
}

std::optional<Stimulus> Judge::adoptFormerInput(const Step& step) {
    Executor& executor = executors_->plain.executor;
    std::optional<Stimulus> stimulus;
    for (Candidate& candidate : candidates_) {
        executor.load(candidate.way.after.configuration);
        stimulus = forFormerInput(executor, step.input, step.arguments);
        executor.save(candidate.way.after.configuration);
    }
    return stimulus;
}

Judgement Judge::judge(const Stimulus& stimulus, const AdapterReply& reply, std::optional<TimeWindow> window) {
    return advance(prospectsOf(&stimulus, window, reply.outputs.size() + reply.events.size() + 1), &reply);
}

void Judge::noteTokens(const StepWay& way, Oracle& oracle, TokenTracker& tokens) {
    TokenChanges news = tokens.issue(way.step);
    if (tokens.mayRelease()) {
        executors_->plain.executor.load(way.after.configuration);
        news.released = tokens.release(executors_->plain.executor);
    }
    oracle.expect(news);
}

// Joining zones may admit moments that neither had, which can only spare a system.
void Judge::keep(Candidate candidate, std::vector<Candidate>& kept) {
    if (kept.empty()) {
        fired_ = candidate.way.fired;
    } else {
        std::erase_if(fired_, [&](int transition) { return std::ranges::count(candidate.way.fired, transition) == 0; });
    }
    const auto like = std::ranges::find_if(kept, [&](const Candidate& other) {
        return other.way.after.isLike(candidate.way.after) && other.oracle.knowsTheSameTokens(candidate.oracle);
    });
    if (like != kept.end()) {
        like->way.after.zone.join(candidate.way.after.zone);
        merged_.push_back(std::move(candidate.way.step));
        return;
    }
    if (keepsChoices_ &&
        std::ranges::any_of(candidate.way.waysTaken, [](const auto& taken) { return taken.second > 0; })) {
        auto chosen = std::make_shared<Chosen>();
        chosen->step = steps_;
        chosen->ways = std::move(candidate.way.waysTaken);
        chosen->earlier = std::move(candidate.chosen);
        candidate.chosen = std::move(chosen);
    }
    kept.push_back(std::move(candidate));
}

Judgement Judge::advance(Prospects prospects, const AdapterReply* reply) {
    if (const StepWays& last = prospects.back(); !last.trouble.empty()) {
        return {.kind = Judgement::Kind::OutOfScope, .reason = last.trouble, .fault = last.fault};
    }
    const std::size_t given = reply != nullptr ? reply->outputs.size() + reply->events.size() : 0;
    const bool isOnlyWay = prospects.size() == 1 && prospects.front().ways.size() == 1;
    Judgement wrong{Judgement::Kind::Wrong};
    std::vector<Candidate> kept;
    merged_.clear();
    for (std::size_t i = 0; i < prospects.size(); ++i) {
        Candidate& before = candidates_[i];
        for (StepWay& way : prospects[i].ways) {
            if (reply != nullptr && way.step.outputs.size() != given) {
                wrong.lacksOutputs = wrong.lacksOutputs || way.step.outputs.size() > given;
                continue;
            }
            // What is known of tokens grows with the test, so it is not copied where nothing else could need it.
            std::optional<Candidate> copy;
            Candidate& after =
                isOnlyWay ? before : copy.emplace(Candidate{{}, before.oracle, before.tokens, before.chosen});
            noteTokens(way, after.oracle, after.tokens);
            if (const auto mismatch = reply != nullptr ? after.oracle.judge(way.step, *reply) : std::nullopt) {
                wrong.failure.kind = mismatch == RunFailure::Kind::State ? *mismatch : wrong.failure.kind;
                before.oracle.noteMismatchOf(after.oracle);
                continue;
            }
            after.way = std::move(way);
            keep(std::move(after), kept);
        }
    }
    if (!kept.empty()) {
        candidates_ = std::move(kept);
        ++steps_;
        return {};
    }
    wrong.failure.step = steps_;
    wrong.failure.expected = allowedIn(prospects, reply != nullptr && !reply->state.empty());
    wrong.failure.actual = reply != nullptr ? oracle().inWords(*reply) : "";
    return wrong;
}

std::string Judge::allowedIn(const Prospects& prospects, bool withState) const {
    constexpr std::size_t kMostListed = 6;
    std::vector<std::string> replies;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < prospects.size(); ++i) {
        for (const StepWay& way : prospects[i].ways) {
            std::string words = candidates_[i].oracle.expectationOf(way.step, withState);
            if (seen.insert(words).second && replies.size() < kMostListed) {
                replies.push_back(std::move(words));
            }
        }
    }
    if (seen.size() > replies.size()) {
        replies.push_back(fmt::format("one of {} more", seen.size() - replies.size()));
    }
    return excerptOf(fmt::to_string(fmt::join(replies, "; or ")));
}

std::string Judge::expectationOf(const Stimulus* stimulus, std::optional<TimeWindow> window) {
    return allowedIn(prospectsOf(stimulus, window, 1), true);
}

bool Judge::mayHaveTaken(const Step& step) const {
    const auto isLike = [&](const Step& taken) {
        return taken.fired == step.fired &&
               std::ranges::equal(taken.outputs, step.outputs, {}, &Output::name, &Output::name);
    };
    return std::ranges::any_of(merged_, isLike) ||
           std::ranges::any_of(candidates_, [&](const Candidate& candidate) { return isLike(candidate.way.step); });
}

void Judge::giveChoices(Stimulus& stimulus, std::size_t step, const Chosen* chosen) const {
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
    const Chosen* chosen = candidates_.front().chosen.get();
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
