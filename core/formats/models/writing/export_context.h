#pragma once

#include "core/formats/model_formats.h"
#include "core/formats/models/writing/code_printer.h"
#include "core/io/identifiers.h"

#include <algorithm>
#include <map>
#include <set>

// What all writers share.

namespace pathfront::inline formats::writers {

/// What a format has a place for.
struct FormatFeatures {
    const char* format = "";
    bool positions = false;
    bool stateTags = false;
    bool transitionTags = false;
    bool finalStates = false;
    bool domains = false;
    bool arrays = false;
    bool priorities = false;             ///< without them, a transition that can never come first is left out
    bool wideBits = true;                ///< bit operators work on all 64 bits
    bool isOtherwiseUnspecified = false; ///< its tool never takes an edge that is not drawn
    bool weights = false;
    bool clock = false; ///< it can read the time, and work out a delay
};

/// A model on its way into a format, with the remarks so far. It starts with those that follow from the capacity.
class ExportContext {
public:
    ExportContext(const SyntaxTree& syntax, const Model& model, const FormatFeatures& features);

    void remark(const Element& element, std::string message);
    /// "DOT has no `what`, so `consequence`"
    void lacks(const Element& element, std::string_view what, std::string_view consequence);
    /// For formats that draw the names of states as they are.
    void remarkOnSpacing();

    /// Gives back `names`, with a remark for each that is not its element's own.
    template <typename Named>
    std::vector<std::string> renamed(const std::vector<Named>& elements, std::vector<std::string> names) {
        for (std::size_t i = 0; i < elements.size(); ++i) {
            remarkOnRenaming(elements[i], names[i]);
        }
        return names;
    }

    template <typename Named>
    std::vector<std::string> named(const std::vector<Named>& elements, Identifiers& space) {
        return renamed(elements, space.takeAll(elements));
    }

    WrittenModel finish(std::string text);

    std::optional<Point> positionOf(const State& state) const;

    /// Those to write, in order of priority.
    const std::vector<const Transition*>& transitions() const { return transitions_; }

    const std::vector<const Transition*>& leaving(int state) const { return leaving_[state]; }

    /// Those of a state's transitions that come before `later` on its input, and might be open together with it. Guards
    /// that contradict each other by their form alone, such as `x < 3` and `x >= 3`, are not.
    std::vector<const Transition*> rivalsOf(const Transition& later) const;
    /// Those that no arrow would name.
    std::set<int> looseStates() const;
    /// For formats in which nothing follows a final state: whether this is one, with a remark if it cannot be.
    bool endsIn(int state);

private:
    void remarkOnRenaming(const Element& element, const std::string& name);
    void remarkOnMarks(const FormatFeatures& features);
    void remarkOnChoices();
    void remarkOnDeclarations(const FormatFeatures& features);
    void remarkOnTime(const FormatFeatures& features);
    void remarkOnData(const FormatFeatures& features);
    void remarkOnCode(const Element& owner, const std::optional<Expr>& guard, const std::vector<Statement>& action,
                      const FormatFeatures& features);
    void remarkOnSignals(const FormatFeatures& features);

    const SyntaxTree& syntax_;
    const Model& model_;
    std::string format_;
    std::map<std::string, Point> positions_;
    std::vector<const Transition*> transitions_;
    std::vector<std::vector<const Transition*>> leaving_;
    std::vector<Remark> remarks_;
};

/// What sets a transition off: its input, its deadline, or the end of its source.
inline std::pair<int, std::int64_t> triggerOf(const Transition& transition) {
    return {transition.input, transition.whenDone ? -1 : transition.after};
}

/// The words that JavaScript keeps for itself, and the objects that written code needs.
inline constexpr std::string_view kJavaScriptWords =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function global if implements import in In Infinity instanceof interface JSON let Math NaN new "
    "null package private protected public return static super switch this throw true try typeof undefined var void "
    "while with yield _event _ioprocessors _name _sessionid _x";

} // namespace pathfront::inline formats::writers
