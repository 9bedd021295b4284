#pragma once

#include "core/formats/models/scxml/scxml.h"
#include "core/formats/models/scxml/scxml_timers.h"

#include <set>

namespace pathfront::inline formats {

/// Reads SCXML's executable content.
class ScxmlActions {
public:
    ScxmlActions(const ScxmlElement& root, std::vector<Remark>& remarks);

    /// Adds what the children of `block` do.
    void read(const ScxmlElement& block, std::vector<ChartAction>& actions);
    void readOne(const ScxmlElement& element, std::vector<ChartAction>& actions);

    /// In ms, if the `<transition>` is a time-out of its state; otherwise 0.
    std::int64_t deadlineOf(const ScxmlElement& transition) const;

    /// Adds what keeps the data that a `<send>` or `<donedata>` gives to one of the machine's own events.
    void readSentData(const ScxmlElement& element, const std::string& event, std::vector<ChartAction>& actions);
    /// Adds the variables and guards that time-outs and sent data need.
    void complete(Chart& chart) const;

private:
    void survey(const ScxmlElement& element, std::vector<const ScxmlElement*>& sends);
    /// Whether the machine sends this to itself, and has a transition for it.
    bool comesBack(const ScxmlElement& send) const;
    ChartAction readIf(const ScxmlElement& element);
    void readForEach(const ScxmlElement& element, std::vector<ChartAction>& actions);
    void readSend(const ScxmlElement& element, std::vector<ChartAction>& actions);

    std::vector<Remark>& remarks_;
    std::map<const ScxmlElement*, std::int64_t> deadlines_;
    ScxmlTimers timers_;
    std::map<std::string, int> sentData_; ///< each variable's line
    std::set<std::string> stems_;         ///< of the events that transitions take
};

} // namespace pathfront::inline formats
