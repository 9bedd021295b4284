#include "ui/editor/forms/outline.h"

#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/graph_edits.h"
#include "core/edit/nesting.h"
#include "ui/editor/forms/outline_model.h"
#include "ui/editor/forms/outline_tree.h"
#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QToolButton>

namespace pathfront::inline editor {
namespace {

/// Inside the selected state if that holds states, and else beside it.
ElementId addStateNear(Draft& draft, ElementId selected) {
    const SyntaxTree::Entry* entry = draft.tree().find(selected);
    if (entry == nullptr || (*entry)->kind != DeclarationKind::State) {
        return addState(draft);
    }
    return addState(draft, (*entry)->isRegion || !statesIn(draft.tree(), selected).empty() ? selected : entry->parent);
}

/// From the first selected state to the last; or else a loop on the model's first state, made if need be.
ElementId addTransitionAmong(Draft& draft, const std::set<ElementId>& selected) {
    std::vector<ElementId> states;
    std::vector<ElementId> chosen;
    for (const auto& entry : draft.tree().entries()) {
        if (entry->kind == DeclarationKind::State) {
            (selected.contains(entry.id) ? chosen : states).push_back(entry.id);
        }
    }
    if (chosen.empty()) {
        chosen.push_back(states.empty() ? addState(draft) : states.front());
    }
    return addTransition(draft, chosen.front(), chosen.back());
}

} // namespace

Outline::Outline(Document& document, Selection& selection)
    : document_(document), selection_(selection), model_(new OutlineModel(document, this)), tree_(new OutlineTree),
      filter_(new QLineEdit), notice_(new Notice) {
    tree_->setModel(model_);
    describeControl(tree_, tr("Outline"), tr("The model's parts. F2 renames one, and Delete removes it."));
    tree_->expandAll();
    setFocusProxy(tree_);
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    describeControl(filter_, tr("Filter"), tr("Show only what has this in its name, states, input or tags"));
    addCreations();
    addCommands();
    QToolButton* add = iconButton("add", tr("Add"), tr("Add a state, variable, input or other element"));
    auto* menu = new QMenu(add);
    menu->addActions(creations_);
    connect(add, &QToolButton::clicked, menu, [add, menu] { menu->popup(add->mapToGlobal(add->rect().bottomLeft())); });

    auto* top = new QGridLayout;
    top->setContentsMargins(8, 5, 4, 5);
    top->setSpacing(3);
    top->addWidget(filter_, 0, 0);
    top->addWidget(add, 0, 1);
    top->addWidget(notice_, 1, 0, 1, 2);
    applyLayout(this, vbox({top, tree_}, 0));

    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback following(following_, true);
        model_->setFilter(text);
        tree_->expandAll();
        showSelection();
    });
    connect(tree_, &OutlineTree::plusClicked, this, &Outline::createIn);
    connect(tree_, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (model_->elementAt(index) != 0) {
            Q_EMIT editRequested();
        }
    });
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outline::takeSelection);
    connect(model_, &OutlineModel::renameRefused, this, &Outline::resumeRenaming, Qt::QueuedConnection);
    connect(&selection, &Selection::changed, this, &Outline::showSelection);
    document.listen(Document::Replaced, filter_, &QLineEdit::clear);
    document.listen(Document::Replaced | Document::Edited | Document::Compiled, this, &Outline::refresh);
}

void Outline::addCreations() {
    using Kind = DeclarationKind;
    const auto add = [this](OutlineModel::Group group, const QString& text,
                            const std::function<ElementId(Draft&)>& make) {
        auto* action = new QAction(text, this);
        action->setData(group);
        connect(action, &QAction::triggered, this, [this, action, make] { create(action->iconText(), make); });
        creations_ << action;
    };
    const auto declaring = [](Kind kind, const char* word, const char* stem, const char* rest) {
        return [=](Draft& draft) { return declare(draft, word + (' ' + freshName(draft.tree(), kind, stem)) + rest); };
    };
    add(OutlineModel::States, tr("Add &State"),
        [this](Draft& draft) { return addStateNear(draft, selection_.single()); });
    add(OutlineModel::Transitions, tr("Add &Transition"),
        [this](Draft& draft) { return addTransitionAmong(draft, selection_.elements()); });
    add(OutlineModel::Variables, tr("Add &Variable"), declaring(Kind::Variable, "var", "variable", ": int"));
    add(OutlineModel::Constants, tr("Add &Constant"), declaring(Kind::Constant, "const", "LIMIT", " = 0"));
    add(OutlineModel::Types, tr("Add &Enum"), declaring(Kind::Enum, "enum", "Choice", " { first, second }"));
    add(OutlineModel::Types, tr("Add &Record"), declaring(Kind::Record, "record", "Group", " { field: int }"));
    add(OutlineModel::Functions, tr("Add &Function"), declaring(Kind::Function, "fun", "formula", "() = 0"));
    add(OutlineModel::Functions, tr("Add &Procedure"), declaring(Kind::Procedure, "proc", "routine", "() { }"));
    add(OutlineModel::Inputs, tr("Add &Input"), declaring(Kind::Input, "input", "request", ""));
    add(OutlineModel::Events, tr("&Add Event"), declaring(Kind::Input, "event", "notice", ""));
    add(OutlineModel::Outputs, tr("Add &Output"), declaring(Kind::Output, "output", "reply", ""));
    add(OutlineModel::Invariants, tr("Add I&nvariant"), declaring(Kind::Invariant, "invariant", "rule", ": true"));
    add(OutlineModel::Goals, tr("Add &Goal"), declaring(Kind::Goal, "goal", "aim", ": true"));
}

void Outline::addCommands() {
    QAction* rename = tree_->addAction(tr("&Rename"), Qt::Key_F2, this, [this] {
        if (model_->elementAt(tree_->currentIndex()) != 0) {
            tree_->edit(tree_->currentIndex());
        }
    });
    QAction* erase = tree_->addAction(tr("&Delete"), QKeySequence::Delete, this, [this] {
        const std::set<ElementId> elements = selection_.elements();
        notice_->setMessage(document_.edit(tr("Delete"), [&](Draft& draft) { remove(draft, elements); }));
    });
    for (QAction* action : {rename, erase}) {
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setEnabled(false);
    }
    connect(&selection_, &Selection::changed, this, [this, rename, erase] {
        rename->setEnabled(selection_.single() != 0);
        erase->setEnabled(!selection_.elements().empty());
    });
    auto* separator = new QAction(this);
    separator->setSeparator(true);
    tree_->addAction(separator);
    tree_->addActions(creations_);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void Outline::create(const QString& description, const std::function<ElementId(Draft&)>& make) {
    if (!document_.isOpen()) {
        return;
    }
    ElementId made = 0;
    const QString refusal = document_.edit(description, [&](Draft& draft) { made = make(draft); });
    notice_->setMessage(refusal);
    if (refusal.isEmpty()) {
        filter_->clear();
        selection_.reveal(made);
        Q_EMIT editRequested();
    }
}

void Outline::createIn(int group) {
    QList<QAction*> choices = creations_;
    choices.removeIf([group](const QAction* action) { return action->data().toInt() != group; });
    if (choices.size() == 1) {
        choices.front()->trigger();
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(choices);
    menu->popup(tree_->viewport()->mapToGlobal(tree_->plusOf(model_->index(group, 0)).bottomLeft()));
}

bool Outline::commitPending() {
    const QModelIndex index = tree_->currentIndex();
    const auto* editor = qobject_cast<QLineEdit*>(tree_->indexWidget(index));
    return editor == nullptr || editor->text().trimmed() == index.data(Qt::EditRole) ||
           model_->setData(index, editor->text(), Qt::EditRole);
}

void Outline::setStatusViews(InvariantStatusViews statusViews) {
    model_->setStatusViews(std::move(statusViews));
    if (isVisible()) {
        const QScopedValueRollback following(following_, true);
        model_->refresh();
    }
}

void Outline::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void Outline::refresh() {
    if (isVisible()) {
        const QScopedValueRollback following(following_, true);
        notice_->setMessage({});
        model_->refresh();
        showSelection();
    }
}

void Outline::showSelection() {
    if (!isVisible()) {
        return;
    }
    const QScopedValueRollback following(following_, true);
    const QModelIndexList indexes = model_->indexesOf(selection_.elements());
    QItemSelection ranges;
    for (const QModelIndex& index : indexes) {
        if (!ranges.isEmpty() && ranges.last().bottomRight() == index.siblingAtRow(index.row() - 1)) {
            ranges.last() = {ranges.last().topLeft(), index};
        } else {
            ranges.select(index, index);
        }
    }
    if (ranges != tree_->selectionModel()->selection()) {
        tree_->selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
    }
    if (indexes.size() == 1) {
        tree_->selectionModel()->setCurrentIndex(indexes.front(), QItemSelectionModel::NoUpdate);
    }
}

void Outline::takeSelection() {
    if (following_) {
        return;
    }
    std::set<ElementId> elements;
    for (const QModelIndex& index : tree_->selectionModel()->selectedIndexes()) {
        elements.insert(model_->elementAt(index));
    }
    if (elements.size() == 1) {
        selection_.reveal(*elements.begin());
    } else {
        selection_.set(std::move(elements));
    }
}

void Outline::resumeRenaming(ElementId element, const QString& name, const QString& reason) {
    notice_->setMessage(tr("Not renamed to “%1”: %2").arg(name, reason));
    if (tree_->hasFocus() && model_->elementAt(tree_->currentIndex()) == element) {
        tree_->edit(tree_->currentIndex());
        if (auto* editor = qobject_cast<QLineEdit*>(tree_->indexWidget(tree_->currentIndex()))) {
            editor->setText(name);
        }
    }
}

} // namespace pathfront::inline editor
