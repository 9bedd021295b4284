#include "core/formats/models/mermaid/flowchart.h"

#include "core/formats/models/reading/raw_diagram.h"
#include "core/formats/models/uml/diagram_labels.h"

#include <algorithm>
#include <map>

namespace pathfront::inline formats {

using namespace reading;

namespace {

class FlowchartReader {
public:
    explicit FlowchartReader(std::string title) { raw_.title = std::move(title); }

    void read(const Line& line) {
        line_ = line.number;
        for (std::string_view text = line.text; !text.empty() && !text.starts_with("%%");) {
            if (!take(text, ";")) {
                readStatement(text);
            }
        }
    }

    Chart finish(int headerLine) && {
        if (!open_.empty()) {
            refuseAt(raw_.states[open_.back()].line, "this subgraph has no 'end'");
        }
        if (raw_.transitions.empty()) {
            refuseAt(headerLine, "the flowchart has no arrows");
        }
        raw_.remark(headerLine, "the flowchart's boxes are read as states, and its diamonds as choices");
        dissolveGroups();
        markEnds();
        for (ChartTransition& arrow : raw_.transitions) {
            answerQuestion(arrow);
        }
        return finished(std::move(raw_));
    }

private:
    struct Box {
        FlowShape shape = FlowShape::Plain;
        bool isGroup = false;
        int entering = 0;
        int leaving = 0;
    };

    void readStatement(std::string_view& text) {
        std::string_view rest = text;
        const std::string_view word = takeWord(rest);
        if (word == "subgraph") {
            const std::string_view heading = rest.substr(0, findOutside(rest, ";"));
            openGroup(heading);
            text = rest.substr(heading.size());
        } else if (word == "end" && (rest.empty() || rest.starts_with(';') || rest.starts_with("%%"))) {
            if (open_.empty()) {
                refuseAt(line_, "this closes a subgraph, but none is open");
            }
            open_.pop_back();
            text = rest;
        } else if (isAnyOf(word, {"style", "linkstyle", "classdef", "class", "click", "direction"}) && !rest.empty() &&
                   isWordByte(rest[0])) {
            text = rest.substr(std::min(findOutside(rest, ";"), rest.size()));
        } else {
            readChain(text);
        }
    }

    void readChain(std::string_view& text) {
        std::vector<int> sources = takeBoxes(text);
        while (const std::optional<FlowLink> link = takeFlowLink(text, line_)) {
            const std::vector<int> targets = takeBoxes(text);
            for (const int source : sources) {
                for (const int target : targets) {
                    connect(source, target, *link);
                }
            }
            sources = targets;
        }
        if (!text.empty() && !text.starts_with(';') && !text.starts_with("%%")) {
            refuseAt(line_, "expected an arrow such as 'A -->|event| B', but found " + cited(text));
        }
    }

    std::vector<int> takeBoxes(std::string_view& text) {
        std::vector<int> boxes;
        do {
            const FlowNode node = takeFlowNode(text, line_);
            if (!node.stylesLink) {
                boxes.push_back(mention(node));
            }
        } while (take(text, "&"));
        return boxes;
    }

    int mention(const FlowNode& node) {
        const int group = open_.empty() ? -1 : open_.back();
        const auto [found, added] = byId_.try_emplace(std::string(node.id));
        if (added) {
            found->second = raw_.addState(node.id, group, line_);
            boxes_.emplace_back();
        }
        ChartState& state = raw_.states[found->second];
        if (state.parent < 0 && !raw_.isInside(group, found->second)) {
            state.parent = group;
        }
        if (node.shape != FlowShape::Plain) {
            boxes_[found->second].shape = node.shape;
        }
        if (const std::string name = onOneLine(shownText(node.text)); !name.empty()) {
            requireIntact(name, line_);
            state.name = name;
        }
        return found->second;
    }

    void openGroup(std::string_view heading) {
        requireNestingWithinLimits(std::ssize(open_) + 1, "subgraphs", line_);
        const std::size_t bracket = std::min(findOutside(heading, "["), heading.size());
        std::string_view title = heading.substr(bracket);
        const std::string unnamed = "subgraph " + std::to_string(boxes_.size());
        FlowNode node{.id = heading.empty() ? unnamed : withoutMargins(heading.substr(0, bracket))};
        node.text = withoutFlowQuotes(take(title, "[") ? title.substr(0, title.rfind(']')) : heading);
        open_.push_back(mention(node));
        boxes_[open_.back()].isGroup = true;
    }

    void connect(int source, int target, const FlowLink& link) {
        if (link.invisible) {
            return;
        }
        const auto add = [&](int from, int to) {
            raw_.addArrow(from, {to}, usualLabel(link.label), line_);
            ++boxes_[from].leaving;
            ++boxes_[to].entering;
        };
        add(source, target);
        if (link.bothWays && source != target) {
            add(target, source);
        } else if (!link.hasHead) {
            raw_.remark(line_, "a line without an arrowhead is read from left to right");
        }
    }

    /// A subgraph is a state only if an arrow ends at it.
    void dissolveGroups() {
        std::vector<ChartState>& states = raw_.states;
        const auto onlyGroups = [this](int box) {
            return box >= 0 && boxes_[box].isGroup && boxes_[box].entering + boxes_[box].leaving == 0;
        };
        for (ChartState& state : states) {
            while (onlyGroups(state.parent)) {
                state.parent = states[state.parent].parent;
            }
        }
        for (int i = 0; i < std::ssize(states); ++i) {
            if (onlyGroups(i)) {
                raw_.remark(states[i].line, "the subgraph " + cited(states[i].name) +
                                                " is taken to group the drawing, not to be a state");
                states[i].parent = RawDiagram::kRemoved;
            }
        }
    }

    void markEnds() {
        for (int i = 0; i < std::ssize(boxes_); ++i) {
            const Box& box = boxes_[i];
            ChartState& state = raw_.states[i];
            const bool isDot = box.shape == FlowShape::Dot;
            const bool mayStart = box.leaving > 0 && !box.isGroup && raw_.starts.empty() && state.parent == -1;
            if (box.shape == FlowShape::Diamond && box.leaving > 0) {
                state.kind = ChartState::Kind::Choice;
            } else if (mayStart && ((isDot && box.entering == 0) || isAnyOf(state.name, {"start", "begin"}))) {
                raw_.starts.push_back(i);
            } else if (box.leaving == 0 && box.entering > 0 && !box.isGroup &&
                       (isDot || box.shape == FlowShape::DoubleCircle || isAnyOf(state.name, {"end", "stop"}))) {
                state.kind = ChartState::Kind::Final;
            }
        }
    }

    /// "Yes" and "no" at a diamond answer what is written in it.
    void answerQuestion(ChartTransition& arrow) const {
        const ChartState& source = raw_.states[arrow.source];
        if (source.kind != ChartState::Kind::Choice || arrow.events.empty() || !arrow.guard.empty()) {
            return;
        }
        const bool yes = isAnyOf(arrow.events[0], {"yes", "y", "true"});
        if (yes || isAnyOf(arrow.events[0], {"no", "n", "false"})) {
            const std::string question = source.name.substr(0, source.name.find_last_not_of("? ") + 1);
            arrow.guard = yes ? question : "!(" + question + ")";
            arrow.events.clear();
        }
    }

    RawDiagram raw_;
    std::vector<Box> boxes_; ///< one for each state
    std::map<std::string, int> byId_;
    std::vector<int> open_; ///< subgraphs
    int line_ = 0;
};

} // namespace

Chart readFlowchart(std::span<const Line> lines, std::string title, int headerLine) {
    FlowchartReader reader(std::move(title));
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        // Text in quotes may go on over several lines, which follow one another in memory.
        Line whole = *line;
        auto quotes = std::ranges::count(whole.text, '"');
        while (quotes % 2 != 0 && line + 1 != lines.end()) {
            quotes += std::ranges::count((++line)->text, '"');
            whole.text = {whole.text.begin(), line->text.end()};
        }
        reader.read(whole);
    }
    return std::move(reader).finish(headerLine);
}

} // namespace pathfront::inline formats
