#include "core/formats/models/uml/state_diagram.h"
#include "core/formats/models/writing/export_context.h"
#include "core/formats/models/writing/labels.h"
#include "core/model/print/printer.h"

#include "core/formats/import/scanning.h"
#include <QRegularExpression>
#include <fmt/format.h>

// PlantUML and Mermaid spell a flat state diagram alike, but for their frames, reserved words and escapes.

namespace pathfront::inline formats {
namespace {

using namespace writers;

struct UmlNotation {
    const char* format;
    const char* reserved;
    const char* indent;
    const char* markup; ///< matches each character that the tool would not show as it is
    std::string (*escape)(unsigned code);

    std::string escaped(const std::string& text, const QRegularExpression& special) const {
        const auto escapeOf = [this](const QRegularExpressionMatch& match) {
            return QString::fromStdString(escape(match.capturedView().front().unicode()));
        };
        return withMatchesReplaced(QString::fromStdString(text), special, escapeOf).toStdString();
    }

    /// Both tools know their own words in any letter case.
    std::vector<std::string> idsOf(const std::vector<State>& states) const {
        const QStringList words = QString(reserved).split(u' ');
        Identifiers ids;
        for (const State& state : states) {
            if (words.contains(QString::fromStdString(state.name), Qt::CaseInsensitive)) {
                ids.take(state.name);
            }
        }
        return ids.takeAll(states);
    }

    std::string name(const std::string& text) const {
        static const QRegularExpression punctuation(
            R"([^\p{L}\p{N}\p{M} .,+()\x{A0}-\x{10FFFF}-]|-(?=-)|^[ .]| $|(?<=(?i)direction) )");
        return escaped(text, punctuation);
    }
};

constexpr UmlNotation kPlantUmlNotation{
    "PlantUML",
    "as caption end footer frame header hide left legend note remove restore right "
    "scale set show skinparam state title",
    "", R"([\\~\x00-\x1f]|<(?![ =])|%(?! )|&(?=#?\w+;)|([*/"_\[-])(?=\1)|(?<=/)'|^[*#=|])",
    [](unsigned code) { return fmt::format("<U+{:04X}>", code); }};

constexpr UmlNotation kMermaidNotation{
    "Mermaid",
    "accdescr acctitle as class classdef click default direction end hide href note root scale state statediagram "
    "style",
    "    ", R"([:;#`\\$~\x00-\x1f]|<(?![ =])|&(?=\w)|%(?=%)|\*(?! )|(?<![\p{L}\p{N}])_|(?<=\])\(|(?<=(?i)direction) )",
    [](unsigned code) { return fmt::format("#{};", code); }};

/// UML writes an internal transition inside its state. One that could pass for something else there is marked.
std::string asLineOfState(const std::string& label) {
    static const QRegularExpression plain(
        R"(^(?!(?:on_?)?(?:entry|enter|exit)\b|(?:do|on|internal)\b)[a-z_]\w*(?:\([^/"]*\))?(?: \[[^/"]*\])? / )",
        QRegularExpression::CaseInsensitiveOption);
    return (QString::fromStdString(label).contains(plain) ? "" : "internal: ") + label;
}

WrittenModel writeUml(const SyntaxTree& syntax, const Model& model, const UmlNotation& notation, std::string text) {
    ExportContext context(syntax, model,
                          {.format = notation.format, .finalStates = true, .domains = true, .arrays = true});
    Labels labels(model);
    const QRegularExpression markup(notation.markup);
    const std::vector<std::string> ids = notation.idsOf(model.states);
    context.remarkOnSpacing();
    const auto arrow = [&](std::string_view from, std::string_view to, const std::string& label) {
        text += fmt::format("{}{} --> {}{}{}\n", notation.indent, from, to, label.empty() ? "" : " : ",
                            notation.escaped(label, markup));
    };
    // A state is declared before its own lines, or Mermaid would show the first of them in place of its name.
    std::set<int> loose = context.looseStates();
    for (const Transition* transition : context.transitions()) {
        if (transition->stays) {
            loose.insert(transition->source);
        }
    }
    for (int i = 0; i < std::ssize(ids); ++i) {
        if (ids[i] != model.states[i].name || loose.contains(i)) {
            text += fmt::format("{}state \"{}\" as {}\n", notation.indent, notation.name(model.states[i].name), ids[i]);
        }
    }
    const std::string start = labels.start();
    arrow("[*]", ids[model.initial], start.empty() ? "" : "/ " + start);
    for (const Transition* transition : context.transitions()) {
        const std::string label = labels.whole(*transition);
        if (transition->stays) {
            text += fmt::format("{}{} : {}\n", notation.indent, ids[transition->source],
                                notation.escaped(asLineOfState(label), markup));
        } else {
            arrow(ids[transition->source], ids[transition->target], label);
        }
    }
    for (int state = 0; state < std::ssize(ids); ++state) {
        if (context.endsIn(state)) {
            arrow(ids[state], "[*]", "");
        }
    }
    return context.finish(std::move(text));
}

} // namespace

WrittenModel writePlantUml(const SyntaxTree& syntax, const Model& model) {
    const std::string title = model.title.empty() ? "" : "title " + kPlantUmlNotation.name(model.title) + "\n";
    WrittenModel written =
        writeUml(syntax, model.written(), kPlantUmlNotation, "@startuml\n" + title + "hide empty description\n");
    written.text += "@enduml\n";
    return written;
}

WrittenModel writeMermaid(const SyntaxTree& syntax, const Model& model) {
    const std::string title = model.title.empty() ? "" : "---\ntitle: " + printString(model.title) + "\n---\n";
    return writeUml(syntax, model.written(), kMermaidNotation, title + "stateDiagram-v2\n");
}

} // namespace pathfront::inline formats
