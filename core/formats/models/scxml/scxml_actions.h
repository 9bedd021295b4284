#pragma once

#include "core/formats/models/scxml/scxml.h"

#include <set>

namespace pathfront::inline formats {

/// Reads SCXML's executable content.
class ScxmlActions {
public:
    ScxmlActions(const ScxmlElement& root, std::vector<Remark>& remarks);

    /// Adds what the children of `block` do.
    void read(const ScxmlElement& block, std::vector<ChartAction>& actions);
    void readOne(const ScxmlElement& element, std::vector<ChartAction>& actions);

    /// Those of a `<transition>`'s events that are time-outs, of its own state or of one inside.
    std::vector<ScxmlDeadline> deadlinesOf(const ScxmlElement& transition) const;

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
    void addTimer(const std::string& event, const std::string& sendId, int line);
    void guardTimeOuts(Chart& chart) const;

    std::vector<Remark>& remarks_;
    std::multimap<const ScxmlElement*, ScxmlDeadline> deadlines_;
    /// By event. One that the machine sends itself with a delay can come only between that and a `<cancel>`, and its
    /// variable tells when.
    std::map<std::string, ChartVariable> timers_;
    std::map<std::string, std::set<std::string>> eventsById_;
    std::set<std::string> dataNames_;     ///< all the document's own come before the first timer's
    std::map<std::string, int> sentData_; ///< each variable's line
    std::set<std::string> stems_;         ///< of the events that transitions take
};

} // namespace pathfront::inline formats
