#pragma once

#include "core/import/chart.h"
#include "core/statechart/scxml_element.h"

#include <set>

namespace pathfront {

/// Reads SCXML's executable content.
class ScxmlActions {
public:
    ScxmlActions(const ScxmlElement& root, std::vector<Remark>& remarks);

    /// Adds what the children of `block` do.
    void read(const ScxmlElement& block, std::vector<ChartAction>& actions);
    void readOne(const ScxmlElement& element, std::vector<ChartAction>& actions);

private:
    void collectEvents(const ScxmlElement& element);
    ChartAction readIf(const ScxmlElement& element);
    void readForEach(const ScxmlElement& element, std::vector<ChartAction>& actions);
    ChartAction readSend(const ScxmlElement& element);

    std::vector<Remark>& remarks_;
    std::set<std::string> stems_; ///< of the events that transitions take
};

} // namespace pathfront
