#include "core/explore/time_and_tokens.h"

#include "core/analysis/timing.h"
#include "core/model/placeholders.h"

#include <algorithm>

namespace pathfront::inline explore {

TimeAndTokens::TimeAndTokens(const Machine& machine) : model_(machine.model()) {
    if (hasOverlappingTimers(model_)) {
        constexpr Cell kFewMilliseconds = 12;
        triesEveryWait_ = triesEachMillisecond_ =
            std::ranges::max(model_.timers, {}, &Timer::deadline).deadline <= kFewMilliseconds;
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

std::vector<Cell> TimeAndTokens::waitsOfChart(const Cells& variables) const {
    constexpr std::size_t kMostDeadlines = 4;
    std::vector<Cell> left;
    bool isFresh = false;
    for (const Timer& timer : model_.timers) {
        if (const Cell count = variables.cells[model_.variables[timer.variable].offset]; count > 1) {
            left.push_back(count - 1);
            isFresh = isFresh || count > timer.deadline;
        }
    }
    std::ranges::sort(left);
    left.erase(std::ranges::unique(left).begin(), left.end());
    if (left.size() > kMostDeadlines) {
        left.erase(left.begin() + kMostDeadlines - 1, left.end() - 1);
    }
    std::vector<Cell> waits;
    const auto add = [&](Cell ms) {
        if (ms > 0 && std::ranges::find(waits, ms) == waits.end()) {
            waits.push_back(ms);
        }
    };
    for (const Cell ms : left) {
        add(ms);
        add(ms - 1);
    }
    add(isFresh || (triesEachMillisecond_ && !left.empty()) ? 1 : 0);
    return waits;
}

std::vector<Cell> TimeAndTokens::waits(int state, const Cells& variables) const {
    if (model_.isChart()) {
        return waitsOfChart(variables);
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
