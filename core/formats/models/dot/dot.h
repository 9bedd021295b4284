#pragma once

#include "core/formats/import/label.h"
#include "core/formats/model_formats.h"
#include "core/helper/graphviz/protocol.h"

#include <QStringList>

// DOT has no notion of events or guards, so the readers of labels follow the habits of people and tools.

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

/// Graphviz forgets where it read a thing. This finds each node, cluster and edge of a graph again in its text.
void markDotLines(DotGraph& graph, const QString& text);

/// 0 if it was not found.
int dotLineOf(const DotObject& object);

WrittenModel writeDot(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
