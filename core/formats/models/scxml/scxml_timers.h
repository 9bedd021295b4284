#pragma once

#include "core/formats/import/chart.h"

#include <map>
#include <set>

namespace pathfront::inline formats {

/// An event that a machine sends itself with a delay can come only between that and a `<cancel>`. A variable tells
/// when.
class ScxmlTimers {
public:
    /// Keeps the variables' names apart from this one. All come before the first add().
    void avoidName(const std::string& name) { names_.insert(name); }

    void add(const std::string& event, const std::string& sendId, int line);

    ChartAction start(const std::string& event, int line) const;
    void cancel(const std::string& sendId, int line, std::vector<ChartAction>& actions) const;
    /// Declares the variables, and has each transition that takes a time-out ask for its variable and clear it.
    void applyTo(Chart& chart) const;

private:
    std::map<std::string, ChartVariable> variables_; ///< by event
    std::map<std::string, std::set<std::string>> eventsById_;
    std::set<std::string> names_;
};

} // namespace pathfront::inline formats
