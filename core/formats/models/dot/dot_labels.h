#pragma once

#include "core/formats/import/label.h"
#include "core/helper/graphviz/protocol.h"

#include <QStringList>

// DOT has no notion of events or guards, so these follow the habits of people and tools.

namespace pathfront::inline formats {

/// A label as it is drawn, without blank lines.
QStringList dotLabelLines(const DotObject& object);

struct DotNodeLabel {
    std::string name; ///< empty if the node is drawn blank
    std::vector<ChartAction> entry;
    std::vector<ChartAction> exit;
    bool isMoore = false;         ///< an output was taken from the label
    QMap<QString, QString> ports; ///< the text of a record's fields, but for the first
};

DotNodeLabel readDotNodeLabel(const DotObject& node);

/// Whether the text compares things, as a guard does.
bool isBareCondition(const QString& line);

/// One transition, without its ends, for each that the label stands for.
std::vector<ChartTransition> readDotEdgeLabel(const DotObject& edge);

} // namespace pathfront::inline formats
