#include "ui/editor/forms/form_builder.h"

#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/marks.h"
#include "ui/editor/forms/editors.h"
#include "ui/editor/forms/item_table.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>

namespace pathfront::inline editor {
namespace {

std::string textBeforeCondition(const Declaration& declaration) {
    return std::string(declaration.slice({0, declaration.name.span.end})) + ": ";
}

std::string textBeforeValue(const Declaration& declaration) {
    return std::string(declaration.slice({0, valuePart().place(declaration).begin})) + " = ";
}

} // namespace

void FormBuilder::build() {
    using Kind = DeclarationKind;
    using Columns = ItemTable::Columns;
    const Kind kind = form_.declaration().kind;
    if (form_.element() == 0) {
        machine();
    } else if (form_.declaration().broken || kind < Kind::Constant || kind > Kind::Transition ||
               kind == Kind::StateAction || kind == Kind::BlockEnd) {
        form_.addHeading(tr("Text"), form_.declaration().broken
                                         ? tr("This cannot be read yet. Put it right here, and its form comes back.")
                                         : tr("This line is edited as text."));
        addCode(tr("Text"), tr("The whole declaration; Ctrl+Enter applies it"), {}, 3, wholePart(),
                [](const Declaration&) { return std::string(); });
    } else if (kind == Kind::State) {
        state();
    } else if (kind == Kind::Transition) {
        transition();
    } else if (kind == Kind::Function) {
        function();
    } else if (kind == Kind::Procedure) {
        procedure();
    } else if (kind == Kind::Invariant) {
        invariant();
    } else if (kind == Kind::Goal) {
        goal();
    } else if (kind == Kind::Enum) {
        form_.addHeading(tr("Enum"), tr("A type with a few named values. Write one as Size.small."));
        addName();
        form_.addHeading(tr("Members"), tr("A variable of this type starts as the first."));
        form_.addRow(new ItemTable(form_, Columns::Name, tr("member"), "member"));
    } else if (kind == Kind::Record) {
        form_.addHeading(tr("Record"), tr("A type that groups several values. Read one as order.size."));
        addName();
        form_.addHeading(tr("Fields"), tr("Allowed values are a range such as 1..9, or a list such as 10, 20, 50."));
        form_.addRow(new ItemTable(form_, Columns::All, tr("field"), "field"));
    } else if (form_.declaration().isEvent) {
        form_.addHeading(tr("Event"),
                         tr("Something that the machine tells itself with raise, and that fires transitions "
                            "within the same step. Tests never send it."));
        addName();
        form_.addHeading(tr("Parameters"), tr("Values that come with it."));
        form_.addRow(new ItemTable(form_, Columns::NameAndType, tr("parameter"), "value"));
    } else if (kind == Kind::Input) {
        form_.addHeading(tr("Input"), tr("Something that the tester sends to the system, to fire a transition."));
        addName();
        form_.addHeading(tr("Parameters"), tr("Values that come with it. Tests choose among the allowed values: "
                                              "a range such as 1..9, or a list such as 10, 20, 50."));
        form_.addRow(new ItemTable(form_, Columns::All, tr("parameter"), "value"));
        form_.addHeading(tr("Precondition"), tr("No test sends this input while what it requires is false."));
        addCode(tr("Requires"), tr("A condition on the variables, the parameters and active(State)"),
                tr("nothing; e.g. len(orders) < 4"), 1, preconditionPart(), [](const Declaration& d) {
                    return std::string(d.slice({0, preconditionPart().place(d).begin})) + " requires ";
                });
    } else if (kind == Kind::Output) {
        form_.addHeading(tr("Output"), tr("Something that the system gives, and that tests expect. "
                                          "An action gives it with emit, as in emit change(20)."));
        addName();
        form_.addHeading(tr("Parameters"),
                         tr("Values that come with it. A new token must differ from the earlier ones; "
                            "a reusable token only from those that the model still holds."));
        form_.addRow(new ItemTable(form_, Columns::NameAndType, tr("parameter"), "value"));
    } else {
        value();
    }
}

void FormBuilder::machine() {
    form_.addHeading(tr("Machine"), tr("Select one state, transition or other element to edit it here."));
    form_.addField(tr("Title"), tr("What the model is called in the window and in reports"), lineEditor(tr("Untitled")),
                   titlePart());
    addTick(
        tr("Otherwise unspecified"), tr("Never send an input that no transition takes"),
        tr("Without this, such an input must be ignored, and tests may check that it is"),
        [form = &form_](const Declaration&) {
            return std::ranges::any_of(form->tree().entries(),
                                       [](const auto& entry) { return entry->kind == DeclarationKind::Otherwise; });
        },
        [](Draft& draft, ElementId, bool on) { setOtherwiseUnspecified(draft, on); });
    form_.addHeading(tr("1. Draw states"),
                     tr("Double-click the diagram for each situation that the system can be in."));
    form_.addHeading(tr("2. Join them"), tr("Drag from the edge of one state to another for a transition."));
    form_.addHeading(tr("3. Say when and what"),
                     tr("Give each transition its input, and if need be a guard and an action. "
                        "A name that is new can be declared with one click, or with + in the outline."));
    form_.addHeading(tr("4. Nest them, if it helps"),
                     tr("Select states and press G to group them; a transition from the group leaves any of them. "
                        "R gives a state regions, which are active together."));
}

void FormBuilder::state() {
    const bool region = form_.declaration().isRegion;
    form_.addHeading(region ? tr("Region") : tr("State"),
                     region ? tr("A part of a state that is active together with its other regions.")
                            : tr("A situation that the system can be in."));
    addName();
    addTags();
    if (!region) {
        QCheckBox* initial = addTick(
            tr("Initial"), {}, tr("Exactly one state of each level is initial; to move the mark, set it on another"),
            [](const Declaration& d) { return !d.initial.empty(); },
            [](Draft& draft, ElementId state, bool on) { (on ? setInitial : clearInitial)(draft, state); });
        QCheckBox* final = addTick(
            tr("Final"), {}, tr("A final state needs no way out"),
            [](const Declaration& d) { return !d.final.empty(); }, setFinal);
        QCheckBox* choice = addTick(
            tr("Choice"), tr("Choice: guards pick a way out at once"),
            tr("Its transitions have no input, and one of them must fire"),
            [](const Declaration& d) { return !d.choice.empty(); }, setChoice);
        form_.onRefresh([=, form = &form_] {
            const bool nested = form->tree().find(form->element())->parent != 0;
            initial->setText(nested ? tr("Initial: entering its parent starts here")
                                    : tr("Initial: the machine starts here"));
            final->setText(nested ? tr("Final: its parent is done here") : tr("Final: the machine may end here"));
            for (QCheckBox* box : {final, choice}) {
                box->setEnabled(box->isChecked() || statesIn(form->tree(), form->element()).empty());
            }
        });
    }
    addStateAction(tr("Entry"), tr("Runs whenever it is entered. One statement on each line; Ctrl+Enter applies it."),
                   ActionMoment::Entry);
    addStateAction(tr("Exit"), tr("Runs whenever it is left. One statement on each line; Ctrl+Enter applies it."),
                   ActionMoment::Exit);
    addOffers();
}

void FormBuilder::addStateAction(const QString& name, const QString& help, ActionMoment moment) {
    const auto tree = [form = &form_]() -> const SyntaxTree& { return form->tree(); };
    addCode(name, help, tr("none; e.g. emit lampOn"), 2, stateActionPart(tree, form_.element(), moment),
            [](const Declaration&) { return std::string("entry / {\n"); });
}

QCheckBox* FormBuilder::addTick(const QString& name, const QString& text, const QString& help,
                                const std::function<bool(const Declaration&)>& holds,
                                const std::function<void(Draft&, ElementId, bool)>& set) {
    auto* box = new QCheckBox(text);
    describeControl(box, name, help);
    form_.addRow({}, box);
    Form* form = &form_;
    const auto update = [=] { box->setChecked(holds(form->declaration())); };
    form->onRefresh(update);
    QObject::connect(box, &QCheckBox::clicked, form, [=](bool on) {
        form->perform(tr("Change %1").arg(name), [&](Draft& draft) { set(draft, form->element(), on); });
        update();
    });
    return box;
}

void FormBuilder::value() {
    const bool constant = form_.declaration().kind == DeclarationKind::Constant;
    form_.addHeading(constant ? tr("Constant") : tr("Variable"),
                     constant ? tr("A name for a value that never changes.")
                              : tr("Something that the system remembers. Guards read it, and actions change it."));
    addName();
    addType(tr("Type"), constant ? tr("that of its value") : tr("type"));
    addCode(constant ? tr("Value") : tr("Starts as"), tr("A value such as 5, true, \"tea\" or [1, 2]"),
            constant ? QString() : tr("0, false or empty"), 1, valuePart(), textBeforeValue);
}

void FormBuilder::function() {
    form_.addHeading(tr("Function"), tr("A formula with a name, for use in guards and actions."));
    addName();
    addType(tr("Result"), tr("that of its formula"));
    addCode(tr("Formula"), tr("One expression, which may use the parameters, variables and other functions"), {}, 1,
            valuePart(), textBeforeValue);
    form_.addHeading(tr("Parameters"), tr("Values that each use gives it."));
    form_.addRow(new ItemTable(form_, ItemTable::Columns::NameAndType, tr("parameter"), "value"));
}

void FormBuilder::procedure() {
    form_.addHeading(tr("Procedure"), tr("Statements with a name, which actions can call."));
    addName();
    addCode(tr("Does"), tr("One statement on each line; Ctrl+Enter applies it"), tr("nothing; e.g. total += 1"), 3,
            bodyPart(), [](const Declaration& d) { return std::string(d.slice({0, d.actionText.begin})) + "{\n"; });
    addOffers();
    form_.addHeading(tr("Parameters"), tr("Values that each call gives it."));
    form_.addRow(new ItemTable(form_, ItemTable::Columns::NameAndType, tr("parameter"), "value"));
}

void FormBuilder::invariant() {
    form_.addHeading(
        tr("Invariant"),
        tr("A rule that must hold at the start and after every step. If it can be broken, the model itself is wrong."));
    addName();
    addCode(tr("Condition"), tr("What must always be true, such as balance >= 0"), {}, 1, conditionPart(),
            textBeforeCondition);
    addTags();
    QLabel* verdict = wordWrapped(shrinkable(plainLabel()));
    verdict->setContentsMargins(0, 6, 0, 0);
    describeControl(verdict, tr("Verdict"), tr("What the deep check, which runs by itself, has found"));
    form_.addRow(tr("Verdict"), verdict);
    form_.onRefresh([verdict, form = &form_] {
        verdict->setText(form->statusView()           ? form->statusView()->explanation
                         : form->document().machine() ? tr("Checking…")
                                                      : tr("None while the model has errors."));
    });
}

void FormBuilder::goal() {
    form_.addHeading(tr("Goal"), tr("Something that a test must reach: a condition that holds after a step, or "
                                    "transitions and states in order, as in pay then ship then refund."));
    addName();
    addCode(tr("Reach"), tr("A condition such as stock == 0, or names joined by then"), {}, 1, conditionPart(),
            textBeforeCondition);
    addTags();
}

void FormBuilder::addName() {
    form_.addField(tr("Name"), tr("Renaming it updates its uses"), lineEditor(), namePart());
}

void FormBuilder::addTags() {
    form_.addField(tr("Tags"), tr("The requirements that it stands for, parted by spaces"),
                   lineEditor(tr("none; for example REQ-1 REQ-2")), tagsPart());
}

void FormBuilder::addType(const QString& name, const QString& placeholder) {
    QComboBox* editor = choiceEditor(placeholder);
    form_.addField(name,
                   tr("int is a whole number, real has a fraction, bool is true or false, string is text, "
                      "token is a value that the system chooses, int[3] is an array of three, "
                      "list<int, 8> holds up to eight, and map<string, int, 8> finds up to eight by their keys"),
                   editor, typePart());
    form_.onRefresh([editor, form = &form_] { setChoices(editor, typeNames(form->tree())); });
}

void FormBuilder::addCode(const QString& name, const QString& help, const QString& placeholder, int lines, Part part,
                          const std::function<std::string(const Declaration&)>& lead) {
    auto* editor = new CodeField(placeholder, lines, [lead, form = &form_](const std::string& typed) {
        return completionsAfter(form->tree(), lead(form->declaration()) + typed);
    });
    form_.addField(name, help, editor, std::move(part));
}

} // namespace pathfront::inline editor
