#include "core/formats/models/reading/raw_diagram.h"
#include "core/formats/models/reading/reading.h"
#include "core/formats/statechart/chart_events.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace pathfront::inline formats {
namespace {

/// Calls `visit(name, rest)` for each name in code that is no member and in no string.
template <typename Visit>
void forEachRootName(std::string_view code, Visit visit) {
    for (std::size_t at = 0; at < code.size();) {
        std::string_view rest = code.substr(at);
        const std::string_view word = reading::takeWord(rest);
        if (!word.empty() && (word[0] < '0' || word[0] > '9') && (at == 0 || code[at - 1] != '.')) {
            visit(word, rest);
        }
        at = std::max(at + std::max<std::size_t>(word.size(), 1), endOfQuoted(code, at));
    }
}

bool startsAssignment(std::string_view rest) {
    rest = rest.substr(std::min(rest.find_first_not_of("[]0123456789 "), rest.size()));
    return (rest.starts_with('=') && !rest.starts_with("==")) ||
           reading::isAnyOf(rest.substr(0, 2), {"++", "--", "+=", "-=", "*=", "/=", "%=", ":="});
}

class TriggerResolver {
public:
    explicit TriggerResolver(Chart& chart) : chart_(chart) {
        for (const ChartVariable& variable : chart_.variables) {
            owned_.insert(variable.name);
        }
        forEachActionOfChart(chart_, [this](const ChartAction& action) {
            forEachRootName(action.text, [this](std::string_view name, std::string_view rest) {
                if (startsAssignment(rest)) {
                    owned_.emplace(name);
                }
            });
        });
        for (const ChartState& state : chart_.states) {
            if (state.kind == ChartState::Kind::Final) {
                ending_.insert(state.parent);
            }
        }
        std::map<int, bool> allRegionsEnd;
        for (int i = 0; i < std::ssize(chart_.states); ++i) {
            const int parent = chart_.states[i].parent;
            if (parent >= 0 && chart_.states[parent].kind == ChartState::Kind::Parallel) {
                allRegionsEnd.try_emplace(parent, true).first->second &= ending_.contains(i);
            }
        }
        for (const auto& [parallel, ends] : allRegionsEnd) {
            if (ends) {
                ending_.insert(parallel);
            }
        }
    }

    void run() {
        std::map<std::pair<int, std::vector<std::string>>, std::vector<ChartTransition*>> rivals;
        for (ChartTransition& arrow : chart_.transitions) {
            const ChartState& source = chart_.states[arrow.source];
            if (source.kind == ChartState::Kind::Choice) {
                readAsBranch(arrow);
            } else if (arrow.events.empty() && !source.isHistory()) {
                supplyEvent(arrow);
            }
            rivals[{arrow.source, arrow.events}].push_back(&arrow);
        }
        for (const auto& [trigger, arrows] : rivals) {
            separate(arrows);
        }
    }

private:
    /// Whether the machine itself sets everything that the guard reads.
    bool isOwnCondition(std::string_view guard) const {
        bool own = !guard.empty();
        bool isState = false;
        forEachRootName(guard, [&](std::string_view name, std::string_view rest) {
            const bool asks = chart_.isStatechart && name == "active" && rest.starts_with('(');
            own &= std::exchange(isState, asks && !rest.starts_with("(\"")) || asks || owned_.contains(name) ||
                   reading::isAnyOf(name,
                                    {"true", "false", "and", "or", "not", "abs", "min", "max", "len", "int", "real"});
        });
        return own;
    }

    const std::string& targetName(const ChartTransition& arrow) const {
        return chart_.states[arrow.targets.empty() ? arrow.source : arrow.targets.front()].name;
    }

    /// Nothing is waited for at a choice, so a bare label there is a condition.
    void readAsBranch(ChartTransition& arrow) {
        if (arrow.events.empty()) {
            return;
        }
        std::string_view label = arrow.events.front();
        if (!arrow.guard.empty()) {
            chart_.remark(arrow.line, "a choice waits for nothing, so " + reading::cited(label) + " is a caption");
        } else if (reading::isAnyOf(label, {"else", "otherwise", "default"})) {
            arrow.guard = "else";
        } else if (const bool yes = reading::isAnyOf(label, {"yes", "true"});
                   yes || reading::isAnyOf(label, {"no", "false"})) {
            arrow.guard = (yes ? "" : "!") + chart_.states[arrow.source].name + " holds";
        } else {
            reading::takeKeyword(label, "if");
            arrow.guard = label;
            for (const ChartVariable& argument : arrow.parameters) {
                arrow.guard += (&argument == &arrow.parameters.front() ? "(" : ", ") + argument.name;
            }
            arrow.guard += arrow.parameters.empty() ? "" : ")";
        }
        arrow.events.clear();
        arrow.parameters.clear();
    }

    void supplyEvent(ChartTransition& arrow) {
        const std::string& source = chart_.states[arrow.source].name;
        if (ending_.contains(arrow.source) && arrow.guard != "true" && !arrow.guard.starts_with("true &&")) {
            arrow.events = {"done.state." + source};
            chart_.remark(arrow.line, "this arrow has no event, so it is taken when '" + source + "' reaches its end");
        } else if (isOwnCondition(arrow.guard) || (arrow.guard == "else" && automatic_.contains(arrow.source))) {
            automatic_.insert(arrow.source);
            chart_.remark(arrow.line, "this arrow has no event, so it fires by itself as soon as its guard holds");
        } else {
            arrow.events = {source + " to " + targetName(arrow)};
            chart_.remark(arrow.line,
                          "this arrow has no event, so the tester causes it with the input '" + arrow.events[0] + "'");
        }
    }

    /// A drawing has no priorities: an unguarded arrow yields to its guarded rivals, and the tester picks among equals.
    void separate(const std::vector<ChartTransition*>& arrows) {
        const auto isOpen = [](const ChartTransition* arrow) { return arrow->guard.empty(); };
        auto open = std::ranges::count_if(arrows, isOpen);
        std::map<std::string, int> uses;
        for (ChartTransition* arrow : arrows) {
            if (!isOpen(arrow)) {
                continue;
            }
            arrow->isDrawnUnguarded = true;
            if (--open > 0) {
                const int use = ++uses[targetName(*arrow)];
                arrow->guard = "it leads to " + targetName(*arrow) + (use > 1 ? " in way " + std::to_string(use) : "");
                chart_.remark(arrow->line, "another arrow leaves '" + chart_.states[arrow->source].name +
                                               "' on the same terms, so the tester arranges which is taken");
            } else if (arrow != arrows.back()) {
                arrow->guard = "else";
                chart_.remark(arrow->line, "this arrow has no guard, so it is taken when those of its rivals fail");
            }
        }
    }

    Chart& chart_;
    std::set<std::string, std::less<>> owned_;
    std::set<int> ending_;
    std::set<int> automatic_;
};

} // namespace

void resolveTriggers(RawDiagram& raw) {
    TriggerResolver(raw).run();
}

} // namespace pathfront::inline formats
