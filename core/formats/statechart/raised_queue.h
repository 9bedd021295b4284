#pragma once

#include "core/formats/statechart/chart_events.h"

#include <set>

namespace pathfront::inline formats {

/// What the queue of raised events may hold at some point of any run.
struct QueueOutline {
    static constexpr std::size_t kMaxLength = 32;

    std::vector<std::set<int>> places; ///< the events that may wait at each
    std::size_t leastLength = 0;

    void run(const std::vector<ChartAction>& actions, const ChartEvents& events);
    void dropFirst();
    /// Whether that changed anything.
    bool include(const QueueOutline& other);
};

/// Spells the queue as variables and code. An event is its number plus 1, and 0 is a free place.
struct QueueCode {
    std::string name;
    std::string lengthName; ///< unused if the queue has only one place
    std::size_t places = 0;

    std::vector<ChartVariable> variables() const;
    std::string startsWith(int event) const;
    std::string isEmpty() const;
    std::string isNotEmpty() const;
    std::vector<ChartAction> dropFirst(int line) const;
    void replaceRaises(std::vector<ChartAction>& actions, const ChartEvents& events) const;

private:
    std::string place(std::size_t index) const;
};

} // namespace pathfront::inline formats
