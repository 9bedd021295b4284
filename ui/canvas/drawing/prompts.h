#pragma once

#include "core/edit/state_actions.h"
#include "core/model/source.h"

#include <QCoreApplication>

namespace pathfront::inline canvas {

class Canvas;
class DeclareOffer;
class InlineEditor;
struct Prompt;

/// All that is typed on a canvas.
class Prompts {
    Q_DECLARE_TR_FUNCTIONS(Prompts)

public:
    explicit Prompts(Canvas& canvas);

    /// A state's name or a transition's label.
    void edit(ElementId element);
    void rename(ElementId element);
    /// Asks for its label, and before that for its target's name if that is new too.
    void describeNewTransition(ElementId transition, bool targetIsNew);
    void connectFrom(ElementId state);
    void moveEnd(ElementId transition, bool atSource);
    void addTarget(ElementId transition);
    void editAction(ElementId state, ActionMoment moment);
    /// Asks for the new parent of the selected states.
    void moveInto();
    void find();
    /// For a transition, or a state's actions.
    void offerDeclarations(ElementId element);

    /// Enters whatever is being typed. If that is refused, returns false and gives it the focus.
    bool commitTyping();
    void dismiss();

private:
    Prompt namePrompt(ElementId element);
    Prompt statePrompt(ElementId element, const QString& title, std::function<QString(const std::string&)> choose);
    void ask(Prompt prompt);

    Canvas& canvas_;
    InlineEditor* editor_;
    DeclareOffer* offer_;
};

} // namespace pathfront::inline canvas
