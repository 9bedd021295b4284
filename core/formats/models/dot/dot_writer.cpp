#include "core/formats/models/dot/dot.h"
#include "core/formats/models/flattening/flatten.h"
#include "core/formats/models/writing/export_context.h"
#include "core/formats/models/writing/labels.h"
#include "core/model/print/printer.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace pathfront::inline formats {
namespace {

std::string dotString(const std::string& text) {
    static const QRegularExpression entity(R"(&(?=#?\w+;))");
    QString escaped = QString::fromStdString(text);
    escaped.replace(u'\\', "\\\\").replace(u'"', "\\\"").replace(u'\n', "\\n").replace(entity, "&amp;");
    return '"' + escaped.remove(QChar::Null).toStdString() + '"';
}

WrittenModel writeFlatDot(const SyntaxTree& syntax, const Model& model) {
    using namespace writers;
    ExportContext context(syntax, model,
                          {.format = "DOT", .positions = true, .finalStates = true, .domains = true, .arrays = true});
    context.remarkOnSpacing();
    Labels labels(model);
    const auto node = [&](int state) { return dotString(model.states[state].name); };
    std::string marker = "__start0";
    while (indexOf(model.states, marker)) {
        marker += '0';
    }
    std::string text = "digraph " + (model.title.empty() ? "" : dotString(model.title) + " ") +
                       "{\n    rankdir=LR;\n    node [shape=box, style=rounded];\n";
    // Graphviz's y grows upwards.
    const auto place = [](Point at) { return fmt::format("pos=\"{},{}\"", at.x, 0 - at.y); };
    constexpr double kMarkerDistance = 90;
    const std::optional<Point> first = context.positionOf(model.states[model.initial]);
    text += fmt::format("    {} [label=\"\", shape=point{}];\n", marker,
                        first ? ", " + place({first->x - kMarkerDistance, first->y}) : "");
    for (const State& state : model.states) {
        std::string attributes = state.final ? "peripheries=2" : "";
        if (const std::optional<Point> at = context.positionOf(state)) {
            attributes += (state.final ? ", " : "") + place(*at);
        }
        text += "    " + dotString(state.name) + (attributes.empty() ? "" : " [" + attributes + "]") + ";\n";
    }
    const std::string start = labels.start();
    text += fmt::format("    {} -> {}{};\n", marker, node(model.initial),
                        start.empty() ? "" : " [label=" + dotString("/ " + start) + "]");
    for (const Transition* transition : context.transitions()) {
        if (const auto rivals = context.rivalsOf(*transition); transition->guard && !rivals.empty()) {
            context.lacks(*transition, "priorities",
                          fmt::format("it does not say that {} comes before {}", printName(rivals.front()->name),
                                      printName(transition->name)));
        }
        text += fmt::format("    {} -> {} [id={}, label={}{}];\n", node(transition->source), node(transition->target),
                            dotString(transition->name), dotString(labels.whole(*transition)),
                            transition->stays ? ", class=internal, style=dashed" : "");
    }
    return context.finish(text + "}\n");
}

} // namespace

WrittenModel writeDot(const SyntaxTree& syntax, const Model& model) {
    return writtenFlat(syntax, model, true, writeFlatDot);
}

} // namespace pathfront::inline formats
