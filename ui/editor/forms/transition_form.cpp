#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/lines.h"
#include "ui/document/declared_names.h"
#include "ui/editor/forms/editors.h"
#include "ui/editor/forms/form_builder.h"
#include "ui/editor/text/detail_delegate.h"
#include "ui/editor/text/missing_names.h"
#include "ui/editor/text/notice.h"
#include "ui/editor/text/shown_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>

namespace pathfront::inline editor {
namespace {

/// A remark, and unless `code` is empty a button that declares it.
struct Offer {
    QString remark;
    QString caption;
    QString description;
    std::string code;
    bool operator==(const Offer&) const = default;
};

class OfferList : public QWidget {
public:
    explicit OfferList(Form& form) : form_(form) {
        applyLayout(this, vbox({}, 4));
        hide();
    }

    void setOffers(const std::vector<Offer>& offers) {
        if (offers == offers_) {
            return;
        }
        offers_ = offers;
        for (QWidget* row : std::exchange(rows_, {})) {
            row->hide();
            row->deleteLater();
        }
        for (const Offer& offer : offers) {
            QWidget* row = widgetWith(hbox({{wordWrapped(shrinkable(quietLabel(offer.remark))), 1}}));
            if (!offer.code.empty()) {
                auto* button = new QPushButton(offer.caption);
                describeControl(button, offer.description,
                                FormBuilder::tr("Add “%1” to the model").arg(toQString(offer.code)));
                connect(button, &QPushButton::clicked, this, [this, offer] {
                    form_.perform(offer.description, [&](Draft& draft) { declare(draft, offer.code); });
                });
                row->layout()->addWidget(button);
            }
            layout()->addWidget(row);
            rows_.push_back(row);
        }
        setVisible(!offers.empty());
    }

private:
    Form& form_;
    std::vector<Offer> offers_;
    std::vector<QWidget*> rows_;
};

std::string textBeforeGuard(const Declaration& transition) {
    return std::string(transition.slice({0, guardPart().place(transition).begin}));
}

std::vector<Offer> parameterOffers(const SyntaxTree& tree, const Declaration& transition) {
    std::vector<Offer> offers;
    const auto* input = transition.input ? findDeclared(tree, DeclarationKind::Input, transition.input.text) : nullptr;
    for (std::size_t i = 0; input != nullptr && i < (*input)->fields.size(); ++i) {
        const FieldSyntax& field = (*input)->fields[i];
        const QString name = toQString(field.name.text);
        const auto* namesake = findDeclared(tree, DeclarationKind::Variable, field.name.text);
        if (namesake != nullptr && (*namesake)->kind == DeclarationKind::Variable) {
            offers.push_back({FormBuilder::tr("%1 is stored in the variable %1").arg(name)});
        } else {
            offers.push_back({FormBuilder::tr("%1 is known only in the guard and action").arg(name),
                              FormBuilder::tr("Store"), FormBuilder::tr("Store %1").arg(name),
                              "var " + field.name.text + ": " + std::string((*input)->slice(field.type.span))});
        }
    }
    return offers;
}

std::vector<Offer> missingOffers(const std::vector<MissingDeclaration>& declarations) {
    std::vector<Offer> offers;
    offers.reserve(declarations.size());
    for (const MissingDeclaration& missing : declarations) {
        offers.push_back({FormBuilder::tr("New: %1").arg(toQString(missing.code)), FormBuilder::tr("Declare"),
                          FormBuilder::tr("Declare %1").arg(toQString(missing.name)), missing.code});
    }
    return offers;
}

void listCompetitors(QTreeWidget& list, const SyntaxTree& tree, const std::vector<ElementId>& competitors,
                     ElementId own) {
    constexpr int kMostRowsInSight = 6;
    list.clear();
    QTreeWidgetItem* current = nullptr;
    const std::set<ElementId> wanted(competitors.begin(), competitors.end());
    for (const auto& entry : tree.entries()) {
        if (!wanted.contains(entry.id)) {
            continue;
        }
        auto* item = new QTreeWidgetItem(&list);
        item->setText(0, QStringLiteral("%1. %2").arg(list.topLevelItemCount()).arg(toQString(entry->name.text)));
        item->setData(0, DetailDelegate::kDetailRole,
                      entry->guard || entry->otherwise ? toQString(entry->slice(entry->guardText)).simplified()
                                                       : FormBuilder::tr("always"));
        current = entry.id == own ? item : current;
    }
    list.setCurrentItem(current);
    list.ensurePolished();
    list.setFixedHeight(std::min(list.topLevelItemCount(), kMostRowsInSight) * list.sizeHintForRow(0) + 8);
}

/// Whether `*` stands for it.
bool isAnyState(const SyntaxTree::Entry& entry) {
    return entry->kind == DeclarationKind::State && entry->final.empty() && entry.parent == 0;
}

/// 0 if there is none.
ElementId stateNamed(const SyntaxTree& tree, const Name& name) {
    const auto* state = name ? findDeclared(tree, DeclarationKind::State, name.text) : nullptr;
    return state == nullptr ? 0 : state->id;
}

bool holdsStates(const SyntaxTree& tree, const Name& name) {
    const ElementId state = stateNamed(tree, name);
    return state != 0 && !statesIn(tree, state).empty();
}

void toggleTarget(Form& form, const std::string& state) {
    form.perform(FormBuilder::tr("Change To"), [&](Draft& draft) {
        TransitionEnds ends = endsOf(*draft.entry(form.element()).declaration);
        if (std::erase_if(ends.targets, [&](const auto& target) { return target.state == state; }) == 0) {
            ends.targets.push_back({state});
        }
        setEnds(draft, form.element(), ends);
    });
}

void toggleSource(Form& form, const std::string& state) {
    form.perform(FormBuilder::tr("Change From"), [&](Draft& draft) {
        TransitionEnds ends = endsOf(*draft.entry(form.element()).declaration);
        if (ends.sources.empty()) {
            for (const auto& entry : draft.tree().entries()) {
                if (isAnyState(entry)) {
                    ends.sources.push_back(entry->name.text);
                }
            }
        }
        if (std::erase(ends.sources, state) == 0) {
            ends.sources.push_back(state);
        }
        if (!ends.sources.empty()) {
            setEnds(draft, form.element(), ends);
        }
    });
}

/// Opens a list of the states, with a tick on each source, or else on each target.
QWidget* severalStatesButton(Form& form, bool ofSources) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    button->setText(ofSources ? FormBuilder::tr("Several states…") : FormBuilder::tr("Several targets…"));
    button->setProperty("chip", true);
    describeControl(button, button->text().chopped(1),
                    ofSources ? FormBuilder::tr("Tick each state that this transition leaves")
                              : FormBuilder::tr("Tick the state to enter in each region"));
    QObject::connect(button, &QToolButton::clicked, menu, [button, menu, ofSources, &form] {
        menu->clear();
        const TransitionEnds ends = endsOf(form.declaration());
        std::vector<std::string> ticked = ofSources ? ends.sources : std::vector<std::string>();
        if (!ofSources) {
            std::ranges::transform(ends.targets, std::back_inserter(ticked), &TransitionEnds::Target::state);
        }
        for (const auto& entry : form.tree().entries()) {
            if (entry->kind == DeclarationKind::State && entry->name) {
                const std::string& name = entry->name.text;
                QAction* action = menu->addAction(withoutMnemonics(toQString(name)), &form, [&form, ofSources, name] {
                    (ofSources ? toggleSource : toggleTarget)(form, name);
                });
                action->setCheckable(true);
                action->setChecked(ofSources && ticked.empty() ? isAnyState(entry)
                                                               : std::ranges::count(ticked, name) > 0);
                action->setEnabled(ticked != std::vector{name});
            }
        }
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

} // namespace

void FormBuilder::transition() {
    form_.addHeading(
        tr("Transition"),
        tr("When its input or its time comes and its guard holds, the action runs and the machine moves on."));
    addName();
    addEnds();
    addHistory();
    addChartTicks();
    addInput();
    addTime();
    addGuard();
    addCode(tr("Action"), tr("One statement on each line: set a variable, or emit an output. Ctrl+Enter applies it."),
            tr("none; e.g. credit += 10 or emit change(credit)"), 3, actionPart(),
            [](const Declaration& d) { return textBeforeGuard(d) + " / {\n"; });
    addOffers();
    addCode(tr("Weight"), tr("How often exploring takes it, beside the other transitions that could fire; 0 for never"),
            tr("1"), 1, weightPart(), [](const Declaration& d) { return textBeforeGuard(d) + " weight "; });
    addTags();
    addPriority();
}

void FormBuilder::addEnds() {
    QComboBox* source = choiceEditor();
    QComboBox* target = choiceEditor();
    form_.addField(tr("From"), tr("The state that it leaves"), source, sourcePart())
        ->addWidget(severalStatesButton(form_, true), 0, Qt::AlignLeft);
    QWidget* targets = severalStatesButton(form_, false);
    form_
        .addField(tr("To"), tr("The state that it enters. One that stays lets the time in its state run on."), target,
                  targetPart())
        ->addWidget(targets, 0, Qt::AlignLeft);
    form_.onRefresh([source, target, targets, form = &form_] {
        targets->setVisible(std::ranges::any_of(form->tree().entries(), [](const auto& e) { return e->isRegion; }));
        const QStringList states = namesOf(form->tree(), DeclarationKind::State);
        const auto offer = [&](QComboBox* editor, const Part& part, const std::string& special) {
            const QStringList choices = states + QStringList{toQString(special)};
            const QString present = toQString(part.read(form->declaration()));
            setChoices(editor, choices.contains(present) ? choices : choices + QStringList{present});
        };
        offer(source, sourcePart(), anyStateChoice());
        offer(target, targetPart(), stayChoice());
    });
}

void FormBuilder::addHistory() {
    QComboBox* history = choiceEditor();
    QComboBox* otherwise = choiceEditor();
    setChoices(history, historyChoices());
    form_.addField(tr("History"), tr("What is restored inside the target, from when it was last left"), history,
                   historyPart());
    form_.addField(tr("At first"), tr("Where the history leads while the target has never been left"), otherwise,
                   otherwisePart());
    form_.onRefresh([history, otherwise, form = &form_] {
        const Declaration& d = form->declaration();
        const bool restores = !d.targets.empty() && d.targets.front().history != History::None;
        form->showRow(history->parentWidget(), restores || holdsStates(form->tree(), d.target));
        form->showRow(otherwise->parentWidget(), restores);
        QStringList choices{toQString(initialChoice())};
        if (const auto* target = restores ? form->tree().find(stateNamed(form->tree(), d.target)) : nullptr) {
            for (const auto& entry : withBlock(form->tree(), *target).subspan(1)) {
                if (entry->kind == DeclarationKind::State) {
                    choices << toQString(entry->name.text);
                }
            }
        }
        choices << toQString(otherwisePart().read(d));
        choices.removeDuplicates();
        setChoices(otherwise, choices);
    });
}

void FormBuilder::addChartTicks() {
    QCheckBox* local = addTick(
        tr("Local"), tr("Local: it does not leave its source"), tr("The source's exit and entry actions do not run"),
        [](const Declaration& d) { return !d.local.empty(); }, setLocal);
    QCheckBox* done = addTick(
        tr("When done"), tr("When done: in place of an input"),
        tr("Fires once a final state is active in its source, in every region"),
        [](const Declaration& d) { return !d.whenDone.empty(); },
        [](Draft& draft, ElementId transition, bool on) {
            donePart().write(draft, transition, on ? "when done" : "");
        });
    form_.onRefresh([local, done, form = &form_] {
        form->showRow(local, local->isChecked() || mayBeLocal(form->tree(), endsOf(form->declaration())));
        form->showRow(done, done->isChecked() || holdsStates(form->tree(), form->declaration().source));
    });
}

void FormBuilder::addTime() {
    addCode(tr("After"), tr("In place of an input: the time in the state after which it fires, in ms, s, min or h"),
            tr("no time-out; e.g. 30s or due - now"), 1, timePart(),
            [](const Declaration& d) { return std::string(d.slice({0, d.ends.end})) + " after "; });
    addCode(tr("Within"), tr("In place of an input: the system fires it when it likes, but by this time in the state"),
            tr("not up to the system; e.g. 2s"), 1, withinPart(),
            [](const Declaration& d) { return std::string(d.slice({0, d.ends.end})) + " within "; });
}

void FormBuilder::addGuard() {
    addCode(tr("Guard"), tr("A condition that must hold, such as credit >= price && !locked"),
            tr("none; e.g. credit >= 50"), 1, guardPart(),
            [](const Declaration& d) { return textBeforeGuard(d) + " ["; });
    QCheckBox* otherwise = addTick(
        tr("Else"), tr("Else: when no other guard holds"),
        tr("Fires when no other transition from this state on this trigger can"),
        [](const Declaration& d) { return d.otherwise; },
        [](Draft& draft, ElementId transition, bool on) {
            if (!draft.entry(transition)->guard) {
                guardPart().write(draft, transition, on ? "else" : "");
            }
        });
    form_.onRefresh([otherwise, form = &form_] { otherwise->setEnabled(!form->declaration().guard); });
}

void FormBuilder::addInput() {
    QComboBox* input = choiceEditor(tr("none: it fires by itself, or after a time"));
    auto* parameters = new OfferList(form_);
    form_
        .addField(tr("Input"), tr("What the tester sends to fire it. Choose one, or type a new name."), input,
                  inputPart())
        ->addWidget(parameters);
    form_.onRefresh([input, parameters, form = &form_] {
        setChoices(input, namesOf(form->tree(), DeclarationKind::Input));
        parameters->setOffers(parameterOffers(form->tree(), form->declaration()));
    });
}

void FormBuilder::addOffers() {
    auto* list = new OfferList(form_);
    form_.addRow(tr("Unknown"), list);
    form_.onRefresh([list, form = &form_, missing = MissingNames()]() mutable {
        const std::vector<Offer> offers = missingOffers(missing.in(form->document(), form->element()));
        list->setOffers(offers);
        form->showRow(list, !offers.empty());
    });
}

void FormBuilder::addPriority() {
    auto* list = new QTreeWidget;
    showAsTable(list);
    list->setHeaderHidden(true);
    list->setItemDelegate(new DetailDelegate(list));
    describeControl(list, tr("Priority"), tr("Double-click one to edit it"));
    QToolButton* up = iconButton("chevron-up", tr("Try earlier"), tr("Try the chosen transition earlier"));
    QToolButton* down = iconButton("chevron-down", tr("Try later"), tr("Try the chosen transition later"));
    QLabel* explanation =
        wordWrapped(quietLabel(tr("These leave the same state on the same input. The first whose guard holds fires.")));

    auto* grid = new QGridLayout;
    QWidget* box = widgetWith(grid);
    grid->setSpacing(4);
    grid->addWidget(list, 0, 0, 2, 1);
    grid->addWidget(up, 0, 1);
    grid->addWidget(down, 1, 1, Qt::AlignTop);
    grid->addWidget(explanation, 2, 0, 1, 2);
    grid->setRowStretch(1, 1);
    form_.addRow(tr("Priority"), box);

    Form* form = &form_;
    const auto competitors = [form] { return competitorsOf(form->tree(), form->element()); };
    form->onRefresh([=] {
        const std::vector<ElementId> all = competitors();
        listCompetitors(*list, form->tree(), all, form->element());
        form->showRow(box, all.size() > 1);
    });
    QObject::connect(list, &QTreeWidget::currentItemChanged, box, [=] {
        up->setEnabled(list->currentIndex().row() > 0);
        down->setEnabled(list->currentIndex().row() + 1 < list->topLevelItemCount());
    });
    QObject::connect(list, &QTreeWidget::activated, form,
                     [=](const QModelIndex& index) { form->selection().reveal(competitors().at(index.row())); });
    for (const auto& [button, step] : {std::pair(up, -1), {down, 1}}) {
        QObject::connect(button, &QToolButton::clicked, form, [=, by = step] {
            const std::vector<ElementId> all = competitors();
            const int row = list->currentIndex().row();
            if (row >= 0 && row + by >= 0 && row + by < std::ssize(all) &&
                form->perform(
                    tr("Change Priority"), [&](Draft& draft) { reorder(draft, all[row], all[row + by], by > 0); })) {
                list->setCurrentItem(list->topLevelItem(row + by));
            }
        });
    }
}

} // namespace pathfront::inline editor
