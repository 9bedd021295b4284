#pragma once

#include "core/writers/code_printer.h"
#include "core/writers/writers.h"

#include <algorithm>
#include <map>
#include <set>

// What all writers share.

namespace pathfront::writers {

/// What a format has a place for.
struct Capacity {
    const char* format = "";
    bool positions = false;
    bool stateTags = false;
    bool transitionTags = false;
    bool finalStates = false;
    bool domains = false;
    bool arrays = false;
    bool priorities = false; ///< without them, a transition that can never come first is left out
    bool wideBits = true;    ///< bit operators work on all 64 bits
};

/// A model on its way into a format, with the remarks so far. It starts with those that follow from the capacity.
class Writing {
public:
    Writing(const SyntaxTree& syntax, const Model& model, const Capacity& capacity);

    void remark(const Element& element, std::string message);
    /// "DOT has no `what`, so `consequence`"
    void lacks(const Element& element, std::string_view what, std::string_view consequence);
    /// For formats that draw the names of states as they are.
    void remarkOnSpacing();
    WrittenModel finish(std::string text);

    std::optional<Point> positionOf(const State& state) const;

    /// Those to write, in order of priority.
    const std::vector<const Transition*>& transitions() const { return transitions_; }

    const std::vector<const Transition*>& leaving(int state) const { return leaving_[state]; }

    /// Those that no arrow would name.
    std::set<int> looseStates() const;
    /// For formats in which nothing follows a final state: whether this is one, with a remark if it cannot be.
    bool endsIn(int state);

private:
    void remarkOnMarks(const Capacity& capacity);
    void remarkOnDeclarations(const Capacity& capacity);
    void remarkOnData(const Capacity& capacity);
    void remarkOnCode(const Transition& transition, const Capacity& capacity);
    void remarkOnSignals(const Capacity& capacity);

    const SyntaxTree& syntax_;
    const Model& model_;
    std::string format_;
    std::map<std::string, Point> positions_;
    std::vector<const Transition*> transitions_;
    std::vector<std::vector<const Transition*>> leaving_;
    std::vector<Remark> remarks_;
};

/// One name space of a format whose names are identifiers.
class Identifiers {
public:
    /// `reserved` are words parted by spaces.
    explicit Identifiers(std::string_view reserved = {}, bool asciiOnly = false);

    /// `name` if it is a free identifier, and otherwise one like it.
    std::string take(std::string_view name);

    /// One for each element. Those whose names are fit come first, so they keep them; the others get a remark.
    template <typename Named>
    std::vector<std::string> takeAll(const std::vector<Named>& elements, Writing* remarks = nullptr) {
        std::vector<std::string> names(elements.size());
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (fits(elements[i].name)) {
                names[i] = take(elements[i].name);
            }
        }
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (names[i].empty()) {
                names[i] = take(elements[i].name);
                remarkOnRenaming(remarks, elements[i], names[i]);
            }
        }
        return names;
    }

private:
    bool fits(std::string_view name) const;
    static void remarkOnRenaming(Writing* remarks, const Element& element, const std::string& name);

    std::set<std::string, std::less<>> taken_;
    std::map<std::string, int> lastNumber_;
    bool asciiOnly_;
};

/// What sets a transition off: its input, or its deadline.
inline std::pair<int, std::int64_t> triggerOf(const Transition& transition) {
    return {transition.input, transition.after};
}

/// An event such as `after_5s` for each deadline, by its milliseconds.
std::map<std::int64_t, std::string> deadlineEvents(const Model& model, Identifiers& events);

/// The words that JavaScript keeps for itself, and the objects that written code needs.
inline constexpr std::string_view kJavaScriptWords =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function global if implements import in In Infinity instanceof interface JSON let Math NaN new "
    "null package private protected public return static super switch this throw true try typeof undefined var void "
    "while with yield _event _ioprocessors _name _sessionid _x";

} // namespace pathfront::writers
