#include "ui/workbench/window_files.h"

#include "core/model/input_error.h"
#include "ui/files/notice_bar.h"
#include "ui/theme/icons.h"

#include <QAction>

namespace pathfront {

WindowFiles::WindowFiles(Workspace& workspace, Preferences& preferences, QWidget* window)
    : QObject(window), workspace_(workspace), preferences_(preferences), model_(workspace.document),
      tests_(workspace.suite, model_), modelKeeper_(model_, window), testsKeeper_(tests_, window),
      journal_({&modelKeeper_, &testsKeeper_}), journalNotice_(new NoticeBar(window)) {
    const auto add = [this](const QString& text, const QKeySequence& keys, FileKeeper& keeper, auto slot) {
        auto* action = new QAction(text, this);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, &keeper, slot);
        return action;
    };
    actions_ = {add(tr("&Save"), QKeySequence::Save, modelKeeper_, &FileKeeper::save),
                add(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, modelKeeper_, &FileKeeper::saveAs),
                add(tr("Re&load"), Qt::Key_F5, modelKeeper_, &FileKeeper::revert),
                add(tr("Save &Tests"), Qt::CTRL | Qt::Key_T, testsKeeper_, &FileKeeper::save),
                add(tr("Save Tests As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, testsKeeper_, &FileKeeper::saveAs)};
    actions_.save->setIcon(themedIcon("save"));
    actions_.save->setToolTip(tr("Save the model"));
    actions_.saveTests->setIcon(themedIcon("save"));
    actions_.saveTests->setToolTip(tr("Save the picked tests as a tests file"));

    for (const FileKeeper* keeper : {&modelKeeper_, &testsKeeper_}) {
        connect(keeper, &FileKeeper::changed, this, &WindowFiles::changed);
        connect(keeper, &FileKeeper::saved, this, &WindowFiles::saved);
    }
    connect(&modelKeeper_, &FileKeeper::saved, this, &WindowFiles::rememberModel);
    connect(&workspace.document, &Document::replaced, this, &WindowFiles::rememberModel);
    connect(this, &WindowFiles::changed, this, &WindowFiles::refreshActions);
    connect(&journal_, &Journal::failed, this, [this](const QString& reason) {
        journalNotice_->post(tr("Unsaved work would not survive a crash, so save often: %1.").arg(reason));
    });
    refreshActions();
}

QList<QWidget*> WindowFiles::notices() const {
    return {modelKeeper_.notice(), testsKeeper_.notice(), journalNotice_};
}

void WindowFiles::replace(const LoadedModel& model) {
    if (!confirmDiscard()) {
        return;
    }
    workspace_.suite.replace({}, {}, false);
    testsKeeper_.follow({});
    workspace_.document.replace(model);
    modelKeeper_.follow(digestOf(model.syntax->text()));
}

bool WindowFiles::release() {
    if (!confirmDiscard()) {
        return false;
    }
    for (FileKeeper* keeper : {&modelKeeper_, &testsKeeper_}) {
        keeper->disconnect(&journal_);
    }
    journal_.discard();
    return true;
}

void WindowFiles::recover(const QString& record) {
    try {
        journal_.recover(record);
    } catch (const InputError& error) {
        journalNotice_->post(tr("The work was not recovered: %1.").arg(QString::fromUtf8(error.what())));
    }
}

bool WindowFiles::confirmDiscard() {
    return modelKeeper_.confirmDiscard() && testsKeeper_.confirmDiscard();
}

void WindowFiles::rememberModel() {
    if (model_.hasFile()) {
        preferences_.addRecentFile(model_.path());
    }
}

void WindowFiles::refreshActions() {
    const bool hasPicks = !workspace_.suite.picks().empty();
    actions_.save->setEnabled(workspace_.document.isOpen());
    actions_.saveAs->setEnabled(workspace_.document.isOpen());
    actions_.reload->setEnabled(model_.hasFile());
    actions_.saveTests->setEnabled(hasPicks || testsKeeper_.isUnsaved());
    actions_.saveTestsAs->setEnabled(hasPicks);
}

} // namespace pathfront
