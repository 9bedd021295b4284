#include "ui/editor/text/text_view.h"

#include "core/edit/blocks.h"
#include "core/edit/declarations.h"
#include "core/edit/lines.h"
#include "ui/editor/text/marked_editor.h"
#include "ui/editor/text/notice.h"
#include "ui/editor/text/prompt_bar.h"
#include "ui/editor/text/tokens.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QToolButton>

namespace pathfront::inline editor {
namespace {

bool touches(Span span, std::uint32_t offset) {
    return span.begin <= offset && offset <= span.end;
}

} // namespace

TextView::TextView(Document& document, Selection& selection)
    : document_(document), selection_(selection), editor_(new MarkedEditor(document)),
      findBar_(new PromptBar(tr("Find"), tr("Enter finds the next, Shift+Enter the previous"), editor_)),
      renameBar_(new PromptBar(tr("Rename to"), tr("Enter renames it wherever it is used"), editor_)),
      footer_(new QWidget), notice_(new Notice), fix_(new QPushButton) {
    editor_->setAccessibleName(tr("Model text"));
    editor_->setContextMenuPolicy(Qt::CustomContextMenu);
    setFocusProxy(editor_);
    fix_->setFocusPolicy(Qt::TabFocus);
    applyLayout(footer_, hbox({{notice_, 1}, fix_}), {10, 5, 6, 5});
    footer_->hide();
    applyLayout(this, vbox({findBar_, renameBar_, {editor_, 1}, footer_}, 0));
    addCommands();

    connect(editor_, &QWidget::customContextMenuRequested, this, &TextView::showContextMenu);
    connect(editor_, &SourceEditor::cursorMoved, this, &TextView::selectUnderCursor);
    connect(editor_, &SourceEditor::shown, this, [this] { reveal(selection_.single(), {}); });
    connect(
        editor_, &SourceEditor::refused, this, [this](const QString& reason) { showMessage(this, tr("Text"), reason); },
        Qt::QueuedConnection);
    connect(editor_, &MarkedEditor::definitionWanted, this, &TextView::goToDefinition);
    connect(findBar_, &PromptBar::typed, this, [this] { find(false, true); });
    connect(findBar_, &PromptBar::accepted, this, [this](bool backward) { find(backward, false); });
    connect(renameBar_, &PromptBar::accepted, this, &TextView::finishRenaming);
    connect(fix_, &QPushButton::clicked, this, &TextView::declareMissing);
    connect(&selection, &Selection::revealed, this, &TextView::reveal);
    connect(&selection, &Selection::changed, this, [this] { reveal(selection_.single(), {}); });
    document.listen(Document::Edited | Document::Replaced, renameBar_, &PromptBar::dismiss);
    document.listen(Document::Compiled | Document::Replaced, this, &TextView::explainCursor);
}

bool TextView::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        for (QAction* action : actions()) {
            action->setEnabled(isVisible());
        }
    }
    return QWidget::event(event);
}

void TextView::addCommands() {
    const auto add = [this](const QString& text, const QKeySequence& keys, const std::function<void()>& run) {
        QAction* action = addAction(text, keys);
        action->setEnabled(false);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        connect(action, &QAction::triggered, this, [this, run] {
            if (editor_->isInStep()) {
                run();
            }
        });
    };
    add(tr("&Find in Text…"), QKeySequence::Find, [this] {
        const QTextCursor cursor = editor_->textCursor();
        findBar_->open(cursor.hasSelection() ? cursor.selectedText() : findBar_->text());
    });
    add(tr("Find &Next"), Qt::Key_F3, [this] { find(false, false); });
    add(tr("Find Pre&vious"), Qt::SHIFT | Qt::Key_F3, [this] { find(true, false); });
    add(tr("&Rename at Cursor…"), Qt::Key_F2, [this] { startRenaming(); });
    add(tr("&Go to Definition"), Qt::Key_F12, [this] { goToDefinition(); });
    add(tr("C&omplete"), Qt::CTRL | Qt::Key_Space, [this] { editor_->complete(); });
    add(tr("&Declare Unknown Name"), Qt::ALT | Qt::Key_Return, [this] { declareMissing(); });

    QToolButton* previous = iconButton("chevron-up", tr("Previous match"), tr("Find the previous (Shift+F3)"));
    QToolButton* next = iconButton("chevron-down", tr("Next match"), tr("Find the next (F3)"));
    for (QToolButton* button : {previous, next}) {
        findBar_->addButton(button);
        connect(button, &QToolButton::clicked, this, [this, backward = button == previous] { find(backward, false); });
    }
}

void TextView::showContextMenu(QPoint at) {
    if (!editor_->textCursor().hasSelection()) {
        editor_->setTextCursor(editor_->cursorForPosition(at));
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Cu&t"), editor_, &QPlainTextEdit::cut)->setEnabled(editor_->textCursor().hasSelection());
    menu->addAction(tr("&Copy"), editor_, &QPlainTextEdit::copy)->setEnabled(editor_->textCursor().hasSelection());
    menu->addAction(tr("&Paste"), editor_, &QPlainTextEdit::paste);
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(editor_->viewport()->mapToGlobal(at));
}

void TextView::selectUnderCursor() {
    const SyntaxTree& tree = *document_.syntax();
    const auto* entry = tree.entryAt(editor_->cursorOffset());
    if (entry != nullptr && (*entry)->kind > DeclarationKind::Layout) {
        const bool place = (*entry)->kind == DeclarationKind::Place;
        entry = findDeclared(tree, place ? DeclarationKind::State : DeclarationKind::Transition, (*entry)->name.text);
    }
    const bool selectable =
        entry != nullptr && (*entry)->kind > DeclarationKind::Otherwise && (*entry)->kind < DeclarationKind::Layout;
    const QScopedValueRollback selecting(selecting_, true);
    selection_.set({selectable ? ownerOf(*entry) : 0});
    explainCursor();
}

void TextView::reveal(ElementId element, Span span) {
    if (selecting_ || !isVisible() || !editor_->isInStep()) {
        return;
    }
    const auto* entry = document_.syntax()->find(element);
    if (!span.empty()) {
        editor_->select(span);
    } else if (entry != nullptr && entry != document_.syntax()->entryAt(editor_->cursorOffset())) {
        const std::uint32_t start = entry->offset + (*entry)->code.begin;
        editor_->select({start, start});
    }
    explainCursor();
}

void TextView::explainCursor() {
    if (!isVisible() || !editor_->isInStep()) {
        return;
    }
    const SyntaxTree& tree = *document_.syntax();
    const std::uint32_t offset = editor_->cursorOffset();
    const auto* entry = tree.entryAt(offset);
    const Diagnostic* nearest = nullptr;
    if (entry != nullptr && document_.isCompiled()) {
        for (const Diagnostic& problem : document_.problems()) {
            const bool here = problem.element == entry->id || document_.syntax()->entryAt(problem.span.begin) == entry;
            if (here && problem.element != 0 && (nearest == nullptr || touches(problem.span, offset))) {
                nearest = &problem;
            }
        }
    }
    missing_.reset();
    footer_->setVisible(nearest != nullptr);
    if (nearest == nullptr) {
        return;
    }
    notice_->setMessage(toQString(nearest->message), nearest->severity);
    if (!(*entry)->broken) {
        for (const MissingDeclaration& missing : missingNames_.in(document_, entry->id)) {
            if (!missing_ || tree.text().compare(nearest->span.begin, nearest->span.size(), missing.name) == 0) {
                missing_ = missing;
            }
        }
    }
    fix_->setVisible(missing_.has_value());
    if (missing_) {
        constexpr int kWidestName = 140;
        const QString name = fontMetrics().elidedText(toQString(missing_->name), Qt::ElideRight, kWidestName);
        fix_->setText(tr("Declare %1").arg(withoutMnemonics(name)));
        describeControl(fix_, tr("Quick fix"), tr("Add “%1” (Alt+Enter)").arg(toQString(missing_->code)));
    }
}

void TextView::declareMissing() {
    if (missing_) {
        const MissingDeclaration missing = *missing_;
        const QString refusal = document_.edit(tr("Declare %1").arg(toQString(missing.name)),
                                               [&](Draft& draft) { declare(draft, missing.code); });
        if (!refusal.isEmpty()) {
            notice_->setMessage(refusal);
        }
    }
}

void TextView::find(bool backward, bool fromStart) {
    const QString wanted = findBar_->text();
    const QString text = editor_->code();
    QTextCursor cursor = editor_->textCursor();
    const auto search = [&](qsizetype from) {
        return backward ? text.lastIndexOf(wanted, from, Qt::CaseInsensitive)
                        : text.indexOf(wanted, from, Qt::CaseInsensitive);
    };
    qsizetype at = search(backward    ? cursor.selectionStart() - 1
                          : fromStart ? cursor.selectionStart()
                                      : cursor.selectionEnd());
    at = at < 0 ? search(backward ? -1 : 0) : at;
    findBar_->complain(at < 0 ? tr("No match") : QString());
    if (at >= 0) {
        cursor.setPosition(static_cast<int>(at));
        cursor.setPosition(static_cast<int>(at + wanted.size()), QTextCursor::KeepAnchor);
        editor_->setTextCursor(cursor);
    }
}

Span TextView::nameAtCursor() const {
    const std::uint32_t offset = editor_->cursorOffset();
    if (const auto* entry = document_.syntax()->entryAt(offset)) {
        for (const Token& token : tokensIn((*entry)->text)) {
            if (token.isName() && touches(token.span.shifted(entry->offset), offset)) {
                return token.span.shifted(entry->offset);
            }
        }
    }
    return {};
}

void TextView::startRenaming() {
    const Span name = nameAtCursor();
    if (!name.empty()) {
        renamed_ = name.begin;
        // Read as a state's name, it loses any quotes and escapes.
        const SyntaxTree named("state " + document_.syntax()->text().substr(name.begin, name.size()));
        renameBar_->open(toQString(named.entries().front()->name.text));
    }
}

void TextView::finishRenaming() {
    const QString name = renameBar_->text().trimmed();
    const QString refusal = document_.edit(tr("Rename to %1").arg(name),
                                           [&](Draft& draft) { renameAt(draft, renamed_, name.toStdString()); });
    renameBar_->complain(refusal);
    if (refusal.isEmpty()) {
        renameBar_->dismiss();
    }
}

void TextView::goToDefinition() {
    const std::vector<Reference>& references = document_.compileResult().references;
    const auto found = std::ranges::find(references, nameAtCursor(), &Reference::use);
    if (document_.isCompiled() && found != references.end()) {
        editor_->select(found->definition);
        selectUnderCursor();
    }
}

} // namespace pathfront::inline editor
