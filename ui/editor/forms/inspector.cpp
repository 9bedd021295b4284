#include "ui/editor/forms/inspector.h"

#include "ui/editor/forms/form_builder.h"
#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QApplication>
#include <QScrollArea>

namespace pathfront::inline editor {

Inspector::Inspector(Document& document, Selection& selection)
    : document_(document), selection_(selection), area_(new QScrollArea), reminder_(new QWidget),
      known_(document.syntax()) {
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    area_->setAccessibleName(tr("Inspector"));
    auto* notice = new Notice;
    auto* back = new QPushButton(tr("Go back"));
    describeControl(back, tr("Go back"), tr("Show what you typed, and why it was refused"));
    applyLayout(reminder_, hbox({{notice, 1}, back}), {14, 8, 14, 0});
    notice->setMessage(tr("Something that you typed could not be applied."), Severity::Warning);
    reminder_->hide();
    applyLayout(this, vbox({reminder_, area_}));

    connect(back, &QPushButton::clicked, this, &Inspector::commitPending);
    connect(&selection, &Selection::changed, this, &Inspector::followSelection);
    document.listen(Document::Edited, this, &Inspector::followDocument);
    document.listen(Document::Compiled, this, [this] {
        if (!std::exchange(compileResultShown_, true)) {
            present();
        }
    });
    document.listen(Document::Replaced, this, &Inspector::startAfresh);
}

bool Inspector::commitPending() {
    bool committed = form_ == nullptr || form_->commit();
    if (committed && !refused_.empty()) {
        committed = false;
        selection_.set({refused_.begin()->first});
    }
    if (!committed) {
        focusFirstField();
    }
    return committed;
}

void Inspector::focusFirstField() {
    if (form_ != nullptr) {
        form_->focusFirstField();
    }
}

void Inspector::setStatusViews(InvariantStatusViews statusViews) {
    if (std::exchange(statusViews_, std::move(statusViews)) != statusViews_ && known_ == document_.syntax()) {
        present();
    }
}

void Inspector::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    present();
}

Form* Inspector::takeForm() {
    Form* form = std::exchange(form_, nullptr);
    area_->takeWidget();
    form->setParent(this);
    return form;
}

void Inspector::followSelection() {
    // The selection hears of a new text first. No edit may be made then, and followDocument() comes next.
    if (known_ != document_.syntax()) {
        return;
    }
    if (form_ != nullptr && form_->element() != selection_.single()) {
        Form* form = takeForm();
        if (form->commit()) {
            form->retire();
        } else {
            refused_[form->element()] = form;
        }
    }
    present();
}

void Inspector::followDocument() {
    known_ = document_.syntax();
    compileResultShown_ = document_.isCompiled();
    std::erase_if(refused_, [](const auto& kept) {
        const bool gone = !kept.second->fits();
        if (gone) {
            kept.second->retire();
        }
        return gone;
    });
    const bool outdated = form_ != nullptr && (!form_->fits() || form_->element() != selection_.single());
    const bool hadKeyboard = outdated && form_->isAncestorOf(QApplication::focusWidget());
    if (outdated) {
        form_->retire();
        takeForm();
    }
    present();
    if (hadKeyboard) {
        focusFirstField();
    }
}

void Inspector::startAfresh() {
    for (const auto& kept : std::exchange(refused_, {})) {
        kept.second->retire();
    }
    if (form_ != nullptr) {
        form_->retire();
        takeForm();
    }
    followDocument();
}

void Inspector::present() {
    if (!isVisible() || !document_.isOpen()) {
        return;
    }
    if (form_ == nullptr) {
        if (const auto kept = refused_.extract(selection_.single())) {
            form_ = kept.mapped();
        } else {
            form_ = new Form(document_, selection_, selection_.single());
            FormBuilder(*form_).build();
        }
        area_->setWidget(form_);
        form_->show();
    }
    const auto statusView = statusViews_.find(form_->element());
    form_->setStatusView(statusView == statusViews_.end() ? std::nullopt : std::optional(statusView->second));
    form_->refresh();
    reminder_->setVisible(!refused_.empty());
}

} // namespace pathfront::inline editor
