#include "ui/panels/study/study_panel.h"

#include "core/model/input_error.h"
#include "core/model/name_table.h"
#include "ui/panels/study/result_view.h"
#include "ui/panels/study/study_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QDir>
#include <QProgressBar>

namespace pathfront::inline panels {
namespace {

QString nameOfStudy(const Study& study) {
    return QString::fromStdString(std::string(nameIn(kStudyNames, study.options().kind)));
}

} // namespace

StudyPanel::StudyPanel(const Document& document)
    : session_(new StudySession(this)), form_(new StudyForm(document)), progress_(new QProgressBar),
      status_(wordWrapped(shrinkable(quietLabel()))) {
    run_ = makeAction({}, {}, {}, this, &StudyPanel::runOrStop);
    resume_ = makeAction(themedIcon("step-forward"), tr("Resume"),
                         tr("Go on with the stopped study, with the choices that it began with"), session_,
                         &StudySession::resume);
    save_ = makeAction(themedIcon("save"), tr("Save Results"),
                       tr("Write a folder with the raw runs, a summary, the tables as CSV and LaTeX, and the figures"),
                       this, &StudyPanel::save);
    enlarge_ = makeAction(themedIcon("fit"), tr("Enlarge"), tr("Show the figures and tables in a window of their own"),
                          this, &StudyPanel::enlarge);
    results_ = new ResultView(*session_, actionButton(enlarge_));
    describeControl(progress_, tr("Study progress"), tr("The share of the study's parts that are done"));
    progress_->setTextVisible(false);
    QLayout* buttons = hbox({primary(actionButton(run_)), actionButton(resume_), Stretch(), actionButton(save_)});
    applyLayout(this, vbox({form_, buttons, progress_, status_, {results_, 1}}), kPanelMargins);

    connect(form_, &StudyForm::changed, this, &StudyPanel::refresh);
    connect(session_, &StudySession::changed, this, &StudyPanel::refresh);
    connect(session_, &StudySession::costFitted, this, &StudyPanel::costFitted);
    refresh();
}

// A quick study is back in seconds, so trying one after another needs no question.
void StudyPanel::runOrStop() {
    if (session_->isBusy()) {
        session_->stop();
    } else if (session_->study() == nullptr || session_->study()->options().quick || confirmDiscard()) {
        session_->start(form_->request());
    }
}

bool StudyPanel::confirmDiscard() {
    if (!session_->isUnsaved()) {
        return true;
    }
    const auto answer = showMessage(
        this, tr("Unsaved Study"),
        tr("The results of the %1 study have not been saved.\nSave them now?").arg(nameOfStudy(*session_->study())),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool StudyPanel::save() {
    QString folder = session_->folder();
    if (folder.isEmpty()) {
        // Asks for a new name, so that no other study's files are written over.
        folder = askWhereToSave(this, tr("Save Results in a New Folder"),
                                tr("%1-study").arg(nameOfStudy(*session_->study())), {});
        if (folder.isEmpty()) {
            return false;
        }
    }
    try {
        session_->save(folder);
        return true;
    } catch (const InputError& error) {
        showMessage(this, tr("Results Not Saved"),
                    tr("The results were not saved: %1.").arg(QString::fromUtf8(error.what())));
        return false;
    }
}

void StudyPanel::enlarge() {
    if (large_ == nullptr) {
        large_ = new QDialog(this, Qt::Window);
        large_->setWindowTitle(tr("Study Results"));
        large_->setLayout(vbox({new ResultView(*session_)}));
        large_->resize(window()->size() * 0.85);
    }
    large_->findChild<ResultView*>()->follow(*results_);
    large_->show();
    large_->raise();
    large_->activateWindow();
}

QString StudyPanel::statusText() const {
    using Status = StudySession::Status;
    if (session_->status() == Status::Preparing) {
        return tr("Preparing…");
    }
    QStringList sentences;
    if (const Study* study = session_->study()) {
        const QString sentence = session_->status() == Status::Running    ? tr("Running %1: %2 of %3 parts.")
                                 : session_->status() == Status::Stopping ? tr("Stopping %1: %2 of %3 parts.")
                                 : session_->status() == Status::Stopped  ? tr("Stopped %1: %2 of %3 parts.")
                                                                          : tr("Finished %1: %2 of %3 parts.");
        const QString name = study->options().quick ? tr("%1 (quick)").arg(nameOfStudy(*study)) : nameOfStudy(*study);
        sentences << sentence.arg(name).arg(session_->unitsDone()).arg(study->units());
    }
    if (!session_->folder().isEmpty() && !session_->isUnsaved()) {
        sentences << tr("Saved in %1.").arg(QDir::toNativeSeparators(session_->folder()));
    }
    sentences << session_->failure() << (session_->isBusy() ? QString() : form_->obstacle());
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

void StudyPanel::refresh() {
    const bool busy = session_->isBusy();
    const bool preparing = session_->status() == StudySession::Status::Preparing;
    form_->setEnabled(!busy);
    run_->setText(busy ? tr("Stop Study") : tr("Run Study"));
    run_->setIcon(themedIcon(busy ? "stop" : "run", Tone::OnAccent));
    run_->setToolTip(busy ? tr("Stop, and keep the parts that are done") : tr("Start the study on all cores"));
    run_->setEnabled(busy || form_->obstacle().isEmpty());
    resume_->setEnabled(session_->status() == StudySession::Status::Stopped);
    save_->setEnabled(!preparing && session_->unitsDone() > 0);
    enlarge_->setEnabled(session_->unitsDone() > 0);
    progress_->setVisible(busy || resume_->isEnabled());
    progress_->setMaximum(preparing || session_->study() == nullptr ? 0 : static_cast<int>(session_->study()->units()));
    progress_->setValue(static_cast<int>(session_->unitsDone()));
    setTextOrHide(status_, statusText());
}

} // namespace pathfront::inline panels
