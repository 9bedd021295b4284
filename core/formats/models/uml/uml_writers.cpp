#include "core/formats/models/uml/state_diagram.h"
#include "core/formats/models/writing/export_context.h"
#include "core/formats/models/writing/labels.h"
#include "core/model/print/printer.h"

#include "core/formats/import/scanning.h"
#include "core/formats/models/uml/diagram_labels.h"
#include "core/model/chart/hierarchy.h"
#include <QRegularExpression>
#include <fmt/format.h>

// PlantUML and Mermaid spell a state diagram alike, but for their frames, reserved words and escapes.

namespace pathfront::inline formats {
namespace {

using namespace writers;

struct UmlNotation {
    const char* format;
    const char* reserved;
    const char* indent;
    const char* markup; ///< matches each character that the tool would not show as it is
    std::string (*escape)(unsigned code);
    bool drawsStatecharts; ///< has history, and lines in a state that holds others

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
    "",
    R"([\\~\x00-\x1f]|<(?![ =])|%(?! )|&(?=#?\w+;)|([*/"_\[-])(?=\1)|(?<=/)'|^[*#=|])",
    [](unsigned code) { return fmt::format("<U+{:04X}>", code); },
    true};

constexpr UmlNotation kMermaidNotation{
    "Mermaid",
    "accdescr acctitle as class classdef click default direction end hide href note root scale state statediagram "
    "style",
    "    ",
    R"([:;#`\\$~\x00-\x1f]|<(?![ =])|&(?=\w)|%(?=%)|\*(?! )|(?<![\p{L}\p{N}])_|(?<=\])\(|(?<=(?i)direction) )",
    [](unsigned code) { return fmt::format("#{};", code); },
    false};

/// UML writes an internal transition inside its state. One that could pass for something else there is marked.
std::string asLineOfState(const std::string& label) {
    static const QRegularExpression plain(
        R"(^(?!(?:on_?)?(?:entry|enter|exit)\b|(?:do|on|internal)\b)[a-z_]\w*(?:\([^/"]*\))?(?: \[[^/"]*\])? / )",
        QRegularExpression::CaseInsensitiveOption);
    return (QString::fromStdString(label).contains(plain) ? "" : "internal: ") + label;
}

class UmlWriter {
public:
    UmlWriter(const SyntaxTree& syntax, const Model& model, const UmlNotation& notation)
        : model_(model), notation_(notation),
          context_(syntax, model, {.format = notation.format, .finalStates = true, .domains = true, .arrays = true}),
          labels_(model), markup_(notation.markup), ids_(notation.idsOf(model.states)) {
        std::ranges::for_each(ids_, [this](const std::string& id) { takenIds_.reserve(id); });
    }

    WrittenModel write(std::string heading) {
        text_ = std::move(heading);
        context_.remarkOnSpacing();
        // A state is declared before its own lines, or Mermaid would show the first of them in place of its name.
        loose_ = context_.looseStates();
        placeTransitions();
        for (int state = 0; state < std::ssize(ids_); ++state) {
            if (model_.states[state].parent == kNoState) {
                declare(state, notation_.indent);
            }
        }
        const std::string start = labels_.start();
        text_ += notation_.indent + arrow("[*]", ids_[model_.initial], start.empty() ? "" : "/ " + start);
        writeLines(kNoState, notation_.indent);
        for (int state = 0; state < std::ssize(ids_); ++state) {
            if (!isMarkedFinal(state) && context_.endsIn(state)) {
                text_ += notation_.indent + arrow(ids_[state], "[*]", "");
            }
        }
        return context_.finish(std::move(text_));
    }

private:
    /// A bare arrow to the end says that its source is final only at the top level.
    bool isMarkedFinal(int state) const {
        return model_.states[state].final && model_.states[state].parent != kNoState;
    }

    std::string arrow(std::string_view from, std::string_view to, const std::string& label) const {
        return fmt::format("{} --> {}{}{}\n", from, to, label.empty() ? "" : " : ", notation_.escaped(label, markup_));
    }

    std::string lineOf(int state, const std::string& text) const {
        return fmt::format("{}{} : {}\n", needsNotes(state) ? "note right of " : "", ids_[state],
                           notation_.escaped(text, markup_));
    }

    bool needsNotes(int state) const { return !notation_.drawsStatecharts && !model_.states[state].children.empty(); }

    /// The innermost block at or around a state that may have lines of its own.
    int blockAt(int state) const { return hasRegions(model_, state) ? blockAt(model_.states[state].parent) : state; }

    /// Rivals stand in one block, which holds all their ends, so that they keep their order.
    void placeTransitions() {
        std::map<std::pair<int, std::pair<int, std::int64_t>>, int> blocks;
        for (const Transition* transition : context_.transitions()) {
            const auto key = std::pair(transition->source, triggerOf(*transition));
            int& block = blocks.try_emplace(key, model_.states[transition->source].parent).first->second;
            for (const Target& target : targetsOf(*transition)) {
                block = commonAncestor(model_, block, model_.states[target.state].parent);
            }
        }
        for (const Transition* transition : context_.transitions()) {
            const std::string line = lineFor(*transition);
            lines_[blockAt(blocks.at({transition->source, triggerOf(*transition)}))].push_back(line);
        }
    }

    std::string lineFor(const Transition& transition) {
        const int source = transition.source;
        std::string label = labels_.whole(transition);
        if (transition.stays) {
            loose_.insert(source);
            return lineOf(source, needsNotes(source) ? "internal: " + label : asLineOfState(label));
        }
        if (transition.isLocal) {
            label.insert(0, std::string(kLocalMark) + (label.empty() ? "" : " "));
        }
        const std::vector<Target> targets = targetsOf(transition);
        remarkOnRegions(transition, targets);
        if (targets.size() == 1) {
            return arrow(ids_[source], endAt(transition, targets.front()), label);
        }
        const std::string fork = takenIds_.take("fork_" + ids_[source]);
        const int block = domainOf(model_, transition);
        lines_[block].insert(lines_[block].begin(), "state " + fork + " <<fork>>\n");
        for (const Target& target : targets) {
            const std::string end = endAt(transition, target);
            lines_[block].push_back(arrow(fork, end, ""));
        }
        return arrow(ids_[source], fork, label);
    }

    /// A region is drawn as the one state between two dividers.
    void remarkOnRegions(const Transition& transition, const std::vector<Target>& targets) {
        const auto reenters = [&](int outer, int inner) {
            return model_.states[outer].kind == State::Kind::Region && isWithin(model_, inner, outer);
        };
        if (std::ranges::any_of(targets, [&](const Target& target) {
                return (!transition.isLocal && reenters(transition.source, target.state)) ||
                       (target.history == History::None && reenters(target.state, transition.source));
            })) {
            context_.lacks(transition, "arrows at the border of a region",
                           printName(transition.name) + " does not leave the regions beside its own");
        }
    }

    std::string endAt(const Transition& transition, const Target& target) {
        if (target.history == History::None) {
            return ids_[target.state];
        }
        const std::string end = ids_[target.state] + (target.history == History::Deep ? "[H*]" : "[H]");
        const auto [known, added] = histories_.try_emplace(end, target.otherwise);
        if (added && !notation_.drawsStatecharts) {
            context_.lacks(transition, "history", "it draws " + end + " as an ordinary state");
        }
        if (added && target.otherwise != kNoState) {
            lines_[blockAt(model_.states[target.state].parent)].push_back(arrow(end, ids_[target.otherwise], ""));
        } else if (known->second != target.otherwise) {
            context_.lacks(transition, "room for two defaults of one history",
                           printName(transition.name) + " gets that of an earlier transition");
        }
        return end;
    }

    void writeLines(int block, const std::string& indent) {
        for (const std::string& line : lines_[block]) {
            text_ += indent + line;
        }
    }

    void writeBlock(int state, const std::string& indent) {
        const State& own = model_.states[state];
        for (const int child : own.children) {
            text_ += hasRegions(model_, state) && child != own.children.front() ? indent + "--\n" : "";
            declare(child, indent);
        }
        if (!hasRegions(model_, state)) {
            text_ += indent + arrow("[*]", ids_[own.initial], "");
        }
        writeLines(state, indent);
    }

    void declare(int state, const std::string& indent) {
        const State& own = model_.states[state];
        const std::string& id = ids_[state];
        const std::string named = fmt::format("{}state \"{}\" as {}", indent, notation_.name(own.name), id);
        if (own.kind == State::Kind::Choice) {
            text_ += indent + "state " + id + " <<choice>>\n" + (id == own.name ? "" : named + "\n");
        } else if (!own.children.empty()) {
            text_ += (id == own.name ? indent + "state " + id : named) + " {\n";
            writeBlock(state, indent + "    ");
            text_ += indent + "}\n";
        } else if (id != own.name || loose_.contains(state) || model_.isChart()) {
            text_ +=
                (id == own.name && model_.isChart() && notation_.drawsStatecharts ? indent + "state " + id : named) +
                "\n";
        }
        if (!own.entry.empty()) {
            text_ += indent + lineOf(state, "entry / " + labels_.stateAction(own.entry));
        }
        // Nothing leaves a final state of the top level that has no transitions.
        if (!own.exit.empty() && !(own.final && own.parent == kNoState && context_.leaving(state).empty())) {
            text_ += indent + lineOf(state, "exit / " + labels_.stateAction(own.exit));
        }
        if (isMarkedFinal(state)) {
            text_ += indent + arrow(id, "[*]", std::string(kFinalMark));
        }
    }

    const Model& model_;
    const UmlNotation& notation_;
    ExportContext context_;
    Labels labels_;
    QRegularExpression markup_;
    std::vector<std::string> ids_;
    UniqueNames takenIds_;
    std::set<int> loose_;
    std::map<int, std::vector<std::string>> lines_; ///< by the state whose block has them
    std::map<std::string, int> histories_;          ///< the default of each
    std::string text_;
};

} // namespace

WrittenModel writePlantUml(const SyntaxTree& syntax, const Model& model) {
    const std::string title = model.title.empty() ? "" : "title " + kPlantUmlNotation.name(model.title) + "\n";
    WrittenModel written =
        UmlWriter(syntax, model.written(), kPlantUmlNotation).write("@startuml\n" + title + "hide empty description\n");
    written.text += "@enduml\n";
    return written;
}

WrittenModel writeMermaid(const SyntaxTree& syntax, const Model& model) {
    const std::string title = model.title.empty() ? "" : "---\ntitle: " + printString(model.title) + "\n---\n";
    return UmlWriter(syntax, model.written(), kMermaidNotation).write(title + "stateDiagram-v2\n");
}

} // namespace pathfront::inline formats
