#include "core/explore/time_and_tokens.h"

#include "core/analysis/timing.h"
#include "core/model/margin.h"
#include "core/model/placeholders.h"

#include <algorithm>
#include <set>

namespace pathfront::inline explore {

TimeAndTokens::TimeAndTokens(const Machine& machine)
    : model_(machine.model()), margin_(marginOf(model_)), comparisons_(model_) {
    if (model_.wait && (model_.now || margin_ > 0)) {
        triesEveryWait_ = false;
    } else if (hasOverlappingTimers(model_)) {
        constexpr Cell kFewMilliseconds = 12;
        triesEveryWait_ = triesEachMillisecond_ = std::ranges::all_of(model_.timers, [](const Timer& timer) {
            return timer.deadline <= kFewMilliseconds && timer.transition < 0;
        });
    }
    if (model_.wait) {
        findWaysOfWait();
    }
    for (int state = 0; model_.timeInState && state < std::ssize(model_.states); ++state) {
        deadlines_.push_back(deadlinesOf(machine, state));
    }
    if (!issuesTokens()) {
        return;
    }
    for (const Variable& variable : model_.variables) {
        int cell = variable.offset;
        for (const Leaf& leaf : leavesOf(*variable.type, {})) {
            if (leaf.type->isToken()) {
                tokenCells_.push_back(cell);
            }
            ++cell;
        }
    }
}

void TimeAndTokens::findWaysOfWait() {
    constexpr std::size_t kMostWays = 16;
    waysOfWait_ = {waitOf(model_, 0).arguments};
    std::set<int> ofWithin;
    for (const Timer& timer : model_.timers) {
        ofWithin.insert(timer.choice >= 0 ? cellOfChoice(model_, timer.choice) : 0);
    }
    for (const Field& parameter : std::span(model_.inputs[*model_.wait].parameters).subspan(1)) {
        const Cell last = ofWithin.contains(parameter.offset) ? 0 : *parameter.domain.high->as<std::int64_t>();
        const bool combines = waysOfWait_.size() * (last + 1) <= kMostWays || last == 0;
        triesEveryWait_ = triesEveryWait_ && combines;
        for (std::size_t known = combines ? waysOfWait_.size() : 1; known-- > 0;) {
            for (Cell way = 1; way <= last; ++way) {
                waysOfWait_.push_back(waysOfWait_[known]);
                waysOfWait_.back().cells[parameter.offset] = way;
            }
        }
    }
}

std::vector<DeadlineSides> TimeAndTokens::pendingDeadlines(const Cells& variables) const {
    std::vector<DeadlineSides> pending;
    for (const Timer& timer : model_.timers) {
        if (const Cell left = valueOf(timer.variable, variables) - 1; left > 0) {
            // No test can count on a `within` not to have fired yet.
            pending.push_back({timer.choice >= 0 ? 0 : left - std::max<Cell>(margin_, 1), left + margin_});
        }
    }
    if (const std::optional<int> near = marginLeftIn(model_); near && valueOf(*near, variables) > 0) {
        pending.push_back({0, valueOf(*near, variables)});
    }
    comparisons_.addPending(variables, pending);
    const auto moments = [](const DeadlineSides& sides) { return std::pair(sides.after, sides.before); };
    std::ranges::sort(pending, {}, moments);
    pending.erase(std::ranges::unique(pending, {}, moments).begin(), pending.end());
    return pending;
}

std::vector<Cell> TimeAndTokens::waitsAmongMany(const Cells& variables) const {
    constexpr std::size_t kMostDeadlines = 4;
    const std::vector<DeadlineSides> pending = pendingDeadlines(variables);
    std::vector<Cell> waits;
    const auto add = [&](Cell ms) {
        const auto isTooNear = [&](const DeadlineSides& sides) {
            return margin_ > 0 && ms < sides.after && ms > sides.after - 2 * margin_;
        };
        if (ms > 0 && std::ranges::find(waits, ms) == waits.end() && std::ranges::none_of(pending, isTooNear)) {
            waits.push_back(ms);
        }
    };
    for (std::size_t i = 0; i < pending.size(); ++i) {
        if (i + 1 < kMostDeadlines || i + 1 == pending.size()) {
            add(pending[i].after);
            add(pending[i].before);
        }
    }
    const bool isFresh = std::ranges::any_of(model_.timers, [&](const Timer& timer) {
        return timer.transition < 0 && valueOf(timer.variable, variables) > timer.deadline;
    });
    add(isFresh || (triesEachMillisecond_ && !pending.empty()) ? std::max<Cell>(2 * margin_, 1) : 0);
    std::ranges::for_each(comparisons_.blindWaits(), add);
    // While `now` is 0, a moment cannot be told from a length of time.
    if (waits.empty() && model_.now && valueOf(*model_.now, variables) == 0) {
        add(comparisons_.usualTimes().front());
    }
    return waits;
}

std::vector<Cells> TimeAndTokens::waitArguments(int state, const Cells& variables, bool firesEarly) const {
    std::vector<Cells> all;
    for (const Cell ms : waits(state, variables)) {
        for (const Cells& ways : waysOfWait_) {
            all.emplace_back(ways).cells.front() = ms;
        }
    }
    for (const Timer& timer : firesEarly && !triesEveryWait_ ? std::span(model_.timers) : std::span<const Timer>()) {
        if (timer.choice >= 0 && valueOf(timer.variable, variables) > 0) {
            all.emplace_back(waysOfWait_.front()).cells[cellOfChoice(model_, timer.choice)] = 1;
        }
    }
    return all;
}

std::vector<Cell> TimeAndTokens::waits(int state, const Cells& variables) const {
    if (!model_.timeInState) {
        return waitsAmongMany(variables);
    }
    const Cell now = timeInState(model_, variables);
    const auto next = std::ranges::upper_bound(deadlines_[state], now);
    if (next == deadlines_[state].end()) {
        return {};
    }
    return *next - now > 1 ? std::vector{*next - now, *next - now - 1} : std::vector<Cell>{1};
}

std::vector<Cell> TimeAndTokens::tokens(const Cells& variables) const {
    std::vector<Cell> tokens{kNeverIssued};
    for (const int cell : tokenCells_) {
        tokens.push_back(std::max(variables.cells[cell], kNeverIssued));
    }
    std::ranges::sort(tokens, std::greater());
    tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
    Cell loose = issuesTokens() ? variables.cells[issuedCell()] : kNeverIssued;
    for (const Cell held : tokens) {
        loose -= held == loose ? 1 : 0;
    }
    if (loose > kNeverIssued) {
        tokens.push_back(loose);
    }
    return tokens;
}

void TimeAndTokens::settleClock(int state, Cells& variables) const {
    if (model_.timeInState) {
        const Cell now =
            std::min(timeInState(model_, variables), deadlines_[state].empty() ? 0 : deadlines_[state].back());
        std::fill_n(&variables.cells[model_.variables[*model_.timeInState].offset], 2, now);
    }
}

void TimeAndTokens::renumberTokens(Cells& variables) const {
    std::vector<Cell> seen;
    for (const int cell : tokenCells_) {
        if (Cell& token = variables.cells[cell]; token > kNeverIssued) {
            const Cell place = std::ranges::find(seen, token) - seen.begin();
            if (place == std::ssize(seen)) {
                seen.push_back(token);
            }
            token = place + 1;
        }
    }
    Cell& issued = variables.cells[issuedCell()];
    issued = std::min<Cell>(issued, std::ssize(seen) + 1);
}

} // namespace pathfront::inline explore
