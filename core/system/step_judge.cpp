#include "core/system/step_judge.h"

#include "core/io/token_tracker.h"
#include "core/system/adapter_process.h"
#include "core/system/reply_match.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pathfront::inline system {

// A long list must not be freed by recursion.
ChosenWays::~ChosenWays() {
    for (std::shared_ptr<const ChosenWays> next = std::move(earlier); next.use_count() == 1;) {
        next = std::shared_ptr(next->earlier);
    }
}

bool addCandidate(JudgedCandidates& candidates, JudgedCandidate candidate) {
    const auto like = std::ranges::find_if(candidates, [&](const JudgedCandidate& other) {
        return other.timed.isLike(candidate.timed) && other.oracle.knowsTheSameTokens(candidate.oracle);
    });
    if (like != candidates.end()) {
        like->timed.zone.join(candidate.timed.zone);
        return false;
    }
    candidates.push_back(std::move(candidate));
    return true;
}

bool areTheSameCalls(const std::vector<Output>& a, const std::vector<Output>& b) {
    return std::ranges::equal(
        a, b, [](const Output& x, const Output& y) { return x.name == y.name && x.arguments == y.arguments; });
}

StepJudge::StepJudge(const MachineRef& machine)
    : machine_(machine), single_(machine), branching_(machine), tokenCells_(tokenCellsOf(machine->model())) {}

JudgedCandidates StepJudge::initial() const {
    return {{{machine_->initial()}, Oracle(machine_->model())}};
}

void StepJudge::begin(std::optional<TimeWindow> window, std::size_t mostOutputs, StepDetail detail) {
    window_ = window;
    mostOutputs_ = mostOutputs;
    detail_ = detail;
    foreseen_ = 0;
    matched_.clear();
    openEnds_.clear();
    isOpenInSilence_ = false;
    trouble_.clear();
    fault_ = {};
}

auto StepJudge::spareProspect() -> Prospect& {
    return foreseen_ < prospects_.size() ? prospects_[foreseen_] : prospects_.emplace_back();
}

void StepJudge::addProspect(std::size_t from, std::span<const TokenSighting> sightings) {
    Prospect& prospect = prospects_[foreseen_++];
    prospect.from = from;
    prospect.news.seen.assign(sightings.begin(), sightings.end());
    prospect.news.repetition.reset();
}

void StepJudge::foresee(const JudgedCandidates& candidates, std::size_t index, const Stimulus* stimulus,
                        std::span<const TokenSighting> sightings) {
    const TimedConfiguration& from = candidates[index].timed;
    if (isOpenInSilence_) {
        return;
    }
    if (stimulus != nullptr && single_.send(from, *stimulus, window_, detail_, spareProspect().way)) {
        addProspect(index, sightings);
    } else {
        StepWays next =
            stimulus != nullptr ? branching_.send(from, *stimulus, window_, mostOutputs_) : branching_.start(window_);
        for (StepWay& way : next.ways) {
            spareProspect().way = std::move(way);
            addProspect(index, sightings);
        }
        isOpenInSilence_ = next.isOpenInSilence();
        if (!next.openEnds.empty()) {
            std::ranges::move(next.openEnds, std::back_inserter(openEnds_));
            trouble_ = std::move(next.trouble);
            fault_ = next.fault;
        }
    }
    if (foreseen_ > BranchingExecutor::kMostWays) {
        isOpenInSilence_ = true;
        trouble_ = fmt::format("the system may have gone more than {} ways", BranchingExecutor::kMostWays);
    }
}

bool StepJudge::foreseesOnly(const std::vector<Output>& outputs) const {
    return !isOpenInSilence_ && std::ranges::all_of(std::span(prospects_).first(foreseen_), [&](const Prospect& each) {
        return areTheSameCalls(each.way.step.outputs, outputs);
    });
}

void StepJudge::noteTokens(const JudgedCandidate& before, Prospect& prospect) const {
    TokenNews& news = prospect.news;
    news.issued.clear();
    news.held.reset();
    const std::vector<Cell>& old = before.timed.configuration.variables.cells;
    const std::vector<Cell>& cells = prospect.way.after.configuration.variables.cells;
    const Cell first = machine_->tokensIssued(old.data()) + 1;
    for (Cell number = first; number <= machine_->tokensIssued(cells.data()); ++number) {
        news.issued.push_back({number});
    }
    if (!news.issued.empty()) {
        const auto note = [&news, first](std::int64_t number, const std::string& place, bool reusable) {
            if (number >= first && news.issued[number - first].place == 0) {
                news.issued[number - first].place = std::hash<std::string>()(place);
                news.issued[number - first].isReusable = reusable;
            }
        };
        forEachTokenPlace(machine_->model(), prospect.way.step.outputs, note);
    }
    const bool mayDropToken = !news.issued.empty() || !news.seen.empty() ||
                              std::ranges::any_of(tokenCells_, [&](int cell) { return cells[cell] != old[cell]; });
    if (mayDropToken) {
        prospect.held.clear();
        for (const int cell : tokenCells_) {
            prospect.held.push_back(cells[cell]);
        }
        std::ranges::sort(prospect.held);
        news.held = prospect.held;
    }
}

void StepJudge::moveOn(JudgedCandidate& candidate, Prospect& prospect, std::optional<std::size_t> number) {
    std::swap(candidate.timed, prospect.way.after);
    candidate.oracle.learn(prospect.news);
    if (number && std::ranges::any_of(prospect.way.waysTaken, [](const auto& taken) { return taken.second > 0; })) {
        auto chosen = std::make_shared<ChosenWays>();
        chosen->step = *number;
        chosen->ways = std::move(prospect.way.waysTaken);
        chosen->earlier = std::move(candidate.chosen);
        candidate.chosen = std::move(chosen);
    }
}

auto StepJudge::advance(JudgedCandidates& candidates, const AdapterReply& reply, SpentTokens* spent,
                        std::optional<std::size_t> number) -> Verdict {
    const auto isInReply = [&](const Output& output) {
        return std::ranges::count(reply.outputs, output.name, &AdapterReply::Call::name) +
                   std::ranges::count(reply.events, output.name, &AdapterReply::Call::name) >
               0;
    };
    const auto mayBeReached = [&](const auto& outputs) {
        return !reply.checksOutputs || std::ranges::all_of(outputs, isInReply);
    };
    if (isOpenInSilence_ || std::ranges::any_of(openEnds_, mayBeReached)) {
        return Verdict::OutOfScope;
    }
    bool lacksOutputs = !openEnds_.empty();
    hasOnlyOtherState_ = false;
    for (std::size_t i = 0; i < foreseen_; ++i) {
        Prospect& prospect = prospects_[i];
        prospect.news.spent = spent;
        noteTokens(candidates[prospect.from], prospect);
        const ReplyMatch match = matchReply(prospect.way.step, reply, candidates[prospect.from].oracle, prospect.news);
        if (match == ReplyMatch::Same) {
            matched_.push_back(i);
        }
        lacksOutputs = lacksOutputs || match == ReplyMatch::LacksOutputs;
        hasOnlyOtherState_ = hasOnlyOtherState_ || match == ReplyMatch::OtherState;
    }
    if (matched_.empty()) {
        return lacksOutputs ? Verdict::LacksOutputs : Verdict::Wrong;
    }

    // What is known of tokens may grow with the test, so it is copied only where two ways need it.
    Prospect& first = prospects_[matched_.front()];
    if (matched_.size() == 1 && candidates.size() == 1) {
        moveOn(candidates.front(), first, number);
        return Verdict::Allowed;
    }
    JudgedCandidates kept;
    for (std::size_t i = 0; i < matched_.size(); ++i) {
        Prospect& prospect = prospects_[matched_[i]];
        const bool isLastUse = i + 1 == matched_.size() || prospects_[matched_[i + 1]].from != prospect.from;
        JudgedCandidate after = isLastUse ? std::move(candidates[prospect.from]) : candidates[prospect.from];
        moveOn(after, prospect, number);
        addCandidate(kept, std::move(after));
        if (i > 0) {
            std::erase_if(first.way.fired,
                          [&](int fired) { return std::ranges::count(prospect.way.fired, fired) == 0; });
        }
    }
    candidates = std::move(kept);
    return Verdict::Allowed;
}

// A way with more time-outs does not count, since those can as well belong to the next step.
bool StepJudge::mayGoOn(const JudgedCandidates& candidates, const AdapterReply& reply) {
    const auto isTimeout = [this](int fired) { return machine_->model().transitions[fired].fromRest; };
    std::optional<std::ptrdiff_t> fewestOfLonger;
    std::ptrdiff_t mostOfSame = -1;
    for (Prospect& prospect : std::span(prospects_).first(foreseen_ > 1 ? foreseen_ : 0)) {
        TokenNews news = prospect.news;
        prospect.news.spent = nullptr;
        noteTokens(candidates[prospect.from], prospect);
        std::swap(news, prospect.news);
        const ReplyMatch match = matchReply(prospect.way.step, reply, candidates[prospect.from].oracle, news);
        const std::ptrdiff_t timeouts = std::ranges::count_if(prospect.way.fired, isTimeout);
        if (match == ReplyMatch::LacksOutputs) {
            fewestOfLonger = std::min(timeouts, fewestOfLonger.value_or(timeouts));
        } else if (match == ReplyMatch::Same) {
            mostOfSame = std::max(mostOfSame, timeouts);
        }
    }
    return fewestOfLonger && *fewestOfLonger <= mostOfSame;
}

std::span<const int> StepJudge::fired() const {
    return foreseen_ == 0 ? std::span<const int>() : prospects_[matched_.empty() ? 0 : matched_.front()].way.fired;
}

void StepJudge::takeSteps(std::vector<Step>& steps) {
    steps.resize(matched_.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
        std::swap(steps[i], prospects_[matched_[i]].way.step);
    }
}

RunFailure StepJudge::failure(const JudgedCandidates& candidates, const AdapterReply& reply) const {
    return {.kind = hasOnlyOtherState_ ? RunFailure::Kind::State : RunFailure::Kind::Outputs,
            .expected = expectation(candidates, !reply.state.empty()),
            .actual = replyInWords(reply, machine_->model())};
}

std::string StepJudge::expectation(const JudgedCandidates& candidates, bool withState) const {
    constexpr std::size_t kMostListed = 6;
    std::vector<std::string> replies;
    std::set<std::string> seen;
    for (const Prospect& prospect : std::span(prospects_).first(foreseen_)) {
        std::string words = candidates[prospect.from].oracle.expectationOf(prospect.way.step, withState, prospect.news);
        if (seen.insert(words).second && replies.size() < kMostListed) {
            replies.push_back(std::move(words));
        }
    }
    if (seen.size() > replies.size()) {
        replies.push_back(fmt::format("one of {} more", seen.size() - replies.size()));
    }
    return excerptOf(fmt::to_string(fmt::join(replies, "; or ")));
}

} // namespace pathfront::inline system
