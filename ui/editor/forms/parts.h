#pragma once

#include "core/edit/draft.h"
#include "core/edit/state_actions.h"

#include <QStringList>

#include <functional>

// The parts of a declaration that forms edit one at a time. Spans count from the start of the declaration, which has no
// syntax error. Writing a part leaves the spelling of the others alone.

namespace pathfront::inline editor {

struct Part {
    std::function<std::string(const Declaration&)> read;
    std::function<void(Draft&, ElementId, const std::string&)> write;
    /// Where problems that belong to it lie.
    std::function<Span(const Declaration&)> place = [](const Declaration&) { return Span(); };
};

Part titlePart();
/// All the code of a declaration, which may be broken.
Part wholePart();
Part namePart();
Part tagsPart();
Part typePart();
Part valuePart();

/// Of an invariant or a goal.
Part conditionPart();
/// What an input requires.
Part preconditionPart();
/// One state's name, anyStateChoice(), or several names as a model lists them.
Part sourcePart();
/// One state's name, stayChoice(), or several targets as a model lists them.
Part targetPart();
std::string anyStateChoice();
std::string stayChoice();
/// Of the first target: one of historyChoices(), which are in the order of History.
Part historyPart();
QStringList historyChoices();
/// Where the first target's history leads while it has nothing to restore: a state's name or initialChoice().
Part otherwisePart();
std::string initialChoice();
// A transition has an input, a time or `when done`, so writing one takes the place of the others.
Part donePart();
Part inputPart();
Part timePart();
Part withinPart();
/// May be `else`.
Part guardPart();
Part weightPart();
/// A block is shown without its braces, and an action of several lines is given them.
Part actionPart();
/// What a procedure does, without its braces.
Part bodyPart();
/// Like actionPart(). It is no part of the state's own declaration, so `tree` gives the present text.
Part stateActionPart(const std::function<const SyntaxTree&()>& tree, ElementId state, ActionMoment moment);

// Items are a declaration's parameters, fields or members.
std::size_t itemCount(const Declaration& declaration);
Part itemNamePart(std::size_t index);
Part itemTypePart(std::size_t index);
Part itemDomainPart(std::size_t index);
/// With a fresh name made from `stem`.
void addItem(Draft& draft, ElementId element, const std::string& stem);
void removeItem(Draft& draft, ElementId element, std::size_t index);

} // namespace pathfront::inline editor
