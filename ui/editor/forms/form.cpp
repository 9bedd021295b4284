#include "ui/editor/forms/form.h"

#include "core/edit/blocks.h"
#include "ui/editor/forms/editors.h"
#include "ui/editor/text/notice.h"
#include "ui/editor/text/shown_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace pathfront::inline editor {

bool Form::Field::isTypedIn() const {
    return editorText(editor) != stored;
}

Form::Form(Document& document, Selection& selection, ElementId element)
    : document_(document), selection_(selection), element_(element), rows_(new QFormLayout), general_(new Notice) {
    if (const auto* found = entry()) {
        declaration_ = found->declaration;
    }
    rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    rows_->setHorizontalSpacing(14);
    rows_->setVerticalSpacing(8);
    applyLayout(this, vbox({rows_, general_, Stretch{1}}), {14, 12, 14, 12});
}

const SyntaxTree::Entry* Form::entry() const {
    if (element_ != 0) {
        return tree().find(element_);
    }
    const auto title =
        std::ranges::find_if(tree().entries(), [](const auto& e) { return e->kind == DeclarationKind::Title; });
    return title == tree().entries().end() ? nullptr : &*title;
}

bool Form::fits() const {
    const auto* found = entry();
    return element_ == 0 ||
           (found != nullptr && (*found)->kind == declaration_->kind && (*found)->broken == declaration_->broken &&
            (*found)->isRegion == declaration_->isRegion && (*found)->isEvent == declaration_->isEvent);
}

void Form::refresh() {
    const auto* found = entry();
    declaration_ = found != nullptr ? found->declaration : std::make_shared<Declaration>();
    std::vector<FieldRef> typedIn;
    std::ranges::copy_if(fields_, std::back_inserter(typedIn), &Field::isTypedIn);
    for (const auto& update : updates_) {
        update();
    }
    for (const FieldRef& field : fields_) {
        if (std::ranges::find(typedIn, field) == typedIn.end()) {
            fill(*field);
        }
    }
    showProblems();
}

void Form::fill(Field& field) {
    const QString text = toQString(field.part.read(*declaration_));
    if (editorText(field.editor) != text) {
        setEditorText(field.editor, text);
    }
    field.stored = editorText(field.editor);
    field.refusal.clear();
}

void Form::showProblems() {
    struct Message {
        QStringList lines;
        Severity severity = Severity::Warning;
    };

    constexpr int kMostLines = 4;
    std::map<Notice*, Message> messages{{general_, {}}};
    const auto add = [&](Notice* notice, const QString& line, Severity severity) {
        messages[notice].lines << line;
        messages[notice].severity = std::min(messages[notice].severity, severity);
    };
    for (const FieldRef& field : fields_) {
        messages.try_emplace(field->notice);
        if (!field->refusal.isEmpty()) {
            add(field->notice, tr("Not applied: %1. Esc puts the old text back.").arg(field->refusal), Severity::Error);
        }
    }
    const auto* found = entry();
    for (const Diagnostic& problem : document_.problems()) {
        if (found == nullptr || (problem.element != found->id && ownerOf(tree(), problem) != found->id) ||
            !document_.isCompiled()) {
            continue;
        }
        const auto field = std::ranges::find_if(fields_, [&](const FieldRef& f) {
            const Span place = f->part.place(*declaration_).shifted(found->offset);
            return !place.empty() && place.begin <= problem.span.begin && problem.span.end <= place.end;
        });
        add(field == fields_.end() ? general_ : (*field)->notice, toQString(problem.message), problem.severity);
    }
    for (const auto& [notice, message] : messages) {
        notice->setMessage(message.lines.mid(0, kMostLines).join(u'\n'), message.severity);
    }
}

bool Form::commit() {
    if (std::ranges::any_of(fields_, &Field::isTypedIn) && fits()) {
        refresh(); // it may have been hidden while its rows changed
    }
    bool all = true;
    for (const FieldRef& field : std::vector(fields_)) {
        all = commit(*field) && all;
    }
    return all;
}

bool Form::commit(Field& field) {
    if (retired_ || committing_ || !field.isTypedIn() || !fits()) {
        return true;
    }
    const QScopedValueRollback committing(committing_, true);
    const std::string text = editorText(field.editor).trimmed().toStdString();
    field.refusal = document_.edit(tr("Change %1").arg(field.editor->accessibleName()),
                                   [&](Draft& draft) { field.part.write(draft, element_, text); });
    if (field.refusal.isEmpty()) {
        field.stored = editorText(field.editor);
    }
    if (!retired_ && fits()) {
        refresh();
    }
    return field.refusal.isEmpty();
}

bool Form::perform(const QString& description, const std::function<void(Draft&)>& change) {
    if (!commit() || retired_) {
        return false;
    }
    const QString refusal = document_.edit(description, change);
    if (!refusal.isEmpty()) {
        general_->setMessage(refusal);
    }
    return refusal.isEmpty();
}

void Form::retire() {
    retired_ = true;
    hide();
    deleteLater();
}

void Form::focusFirstField() {
    if (fields_.empty()) {
        return;
    }
    const auto refused = std::ranges::find_if(fields_, [](const FieldRef& f) { return !f->refusal.isEmpty(); });
    (refused == fields_.end() ? fields_.front() : *refused)->editor->setFocus(Qt::TabFocusReason);
}

void Form::addHeading(const QString& title, const QString& explanation) {
    QLabel* heading = headingLabel(title, rows_->rowCount() == 0 ? 1.2 : 1);
    heading->setContentsMargins(0, rows_->rowCount() == 0 ? 0 : 10, 0, 0);
    addRow(heading);
    addRow(wordWrapped(quietLabel(explanation)));
}

QBoxLayout* Form::addField(const QString& name, const QString& help, QWidget* editor, Part part) {
    describeControl(editor, name, help);
    auto* notice = new Notice;
    QBoxLayout* column = vbox({editor, notice}, 4);
    addRow(name, widgetWith(column));
    bind(editor, std::move(part), notice);
    return column;
}

void Form::addRow(const QString& name, QWidget* widget) {
    QLabel* label = plainLabel(name);
    label->setAlignment(Qt::AlignTop);
    label->setContentsMargins(0, 6, 0, 0);
    rows_->addRow(label, widget);
}

void Form::addRow(QWidget* widget) {
    rows_->addRow(widget);
}

void Form::showRow(QWidget* widget, bool visible) {
    rows_->setRowVisible(widget, visible);
}

void Form::bind(QWidget* editor, Part part, Notice* notice) {
    const auto field = std::make_shared<Field>(Field{editor, std::move(part), notice, editorText(editor)});
    fields_.push_back(field);
    editor->installEventFilter(this);
    if (auto* choice = qobject_cast<QComboBox*>(editor)) {
        connect(choice, &QComboBox::activated, this, [this, field] { commit(*field); });
    }
}

void Form::unbindWithin(const QWidget* container) {
    std::erase_if(fields_, [&](const FieldRef& field) { return container->isAncestorOf(field->editor); });
}

void Form::onRefresh(std::function<void()> update) {
    updates_.push_back(std::move(update));
}

bool Form::eventFilter(QObject* watched, QEvent* event) {
    const auto found = std::ranges::find_if(fields_, [&](const FieldRef& f) { return f->editor == watched; });
    if (found == fields_.end()) {
        return false;
    }
    const FieldRef field = *found; // NOLINT(performance-unnecessary-copy-initialization): a commit may rebuild the list
    switch (event->type()) {
    case QEvent::FocusOut:
        if (static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
            commit(*field);
        }
        return false;
    case QEvent::KeyPress: return handleKey(*field, *static_cast<QKeyEvent*>(event));
    case QEvent::ShortcutOverride: {
        // Undo takes back typing while there is any, and otherwise belongs to the window.
        const auto* key = static_cast<QKeyEvent*>(event);
        event->setAccepted(key->key() == Qt::Key_Escape && field->isTypedIn());
        return !field->isTypedIn() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    }
    case QEvent::Wheel:
        // Scrolling past a list must not change the model.
        event->ignore();
        return qobject_cast<QComboBox*>(watched) != nullptr;
    default: return false;
    }
}

bool Form::handleKey(Field& field, QKeyEvent& key) {
    const auto* code = qobject_cast<CodeField*>(field.editor);
    if (code != nullptr && code->isCompleting()) {
        return false;
    }
    if (key.key() == Qt::Key_Escape && field.isTypedIn()) {
        fill(field);
        showProblems();
        return true;
    }
    const bool breaksLine = code != nullptr && !key.modifiers().testFlag(Qt::ControlModifier) &&
                            (code->takesEnter() || key.modifiers().testFlag(Qt::ShiftModifier));
    if ((key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) && !breaksLine) {
        commit(field);
        return true;
    }
    return false;
}

} // namespace pathfront::inline editor
