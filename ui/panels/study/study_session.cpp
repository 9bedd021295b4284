#include "ui/panels/study/study_session.h"

#include "core/model/input_error.h"
#include "core/study/study_files.h"
#include "core/study/study_run.h"

#include <QFileInfo>

namespace pathfront::inline panels {
namespace {

struct PreparedStudy {
    std::shared_ptr<const Study> study;
    std::string modelTexts;
    QString failure;
};

PreparedStudy prepareStudy(StudyRequest request) {
    PreparedStudy prepared;
    QString subject;
    try {
        std::vector<StudyModel>& models = request.options.models;
        for (const LoadedModel& given : request.models) {
            const QFileInfo file(given.path);
            subject = file.fileName() + QStringLiteral(": ");
            const LoadedModel model = given.syntax ? given : loadModel(given.path);
            if (!model.compileResult->machine) {
                throw InputError(StudySession::tr("the model has errors; open it to see them").toStdString());
            }
            std::string name = given.path.isEmpty() ? "untitled" : file.completeBaseName().toStdString();
            name += indexOf(models, name) ? " (" + std::to_string(models.size() + 1) + ")" : "";
            models.push_back({std::move(name), model.compileResult->machine});
            prepared.modelTexts += model.syntax->text();
        }
        subject.clear();
        prepared.study = makeStudy(std::move(request.options));
        if (prepared.study->units() == 0) {
            prepared.failure = StudySession::tr("these models give it nothing to measure");
        }
    } catch (const std::exception&) {
        prepared.failure = subject + failureMessage();
    }
    return prepared;
}

} // namespace

StudySession::StudySession(QObject* parent) : QObject(parent) {
    constexpr int kMillisecondsBetweenReports = 400;
    poller_.setInterval(kMillisecondsBetweenReports);
    connect(&poller_, &QTimer::timeout, this, &StudySession::poll);
    connect(&job_, &LatestJob::failed, this, [this] {
        poller_.stop();
        run_.reset();
        settle();
    });
}

StudySession::~StudySession() {
    if (run_) {
        run_->job().stop();
    }
}

bool StudySession::isBusy() const {
    return status_ == Status::Preparing || status_ == Status::Running || status_ == Status::Stopping;
}

void StudySession::start(StudyRequest request) {
    status_ = Status::Preparing;
    failure_.clear();
    const auto work = [request = std::move(request)](const std::stop_token&) { return prepareStudy(request); };
    job_.start(work, [this](PreparedStudy prepared) {
        if (!prepared.failure.isEmpty()) {
            failure_ = tr("The study did not start: %1.").arg(prepared.failure);
            settle();
            return;
        }
        study_ = std::move(prepared.study);
        modelTexts_ = std::move(prepared.modelTexts);
        snapshot_ = {};
        unitsSaved_ = 0;
        folder_.clear();
        resume();
        Q_EMIT reported();
    });
    Q_EMIT changed();
}

void StudySession::resume() {
    run_ = std::make_shared<StudyRun>(study_, snapshot_.measured);
    status_ = Status::Running;
    failure_.clear();
    poller_.start();
    Q_EMIT changed();
}

void StudySession::stop() {
    if (status_ == Status::Preparing) {
        job_.cancel();
        settle();
    } else if (status_ == Status::Running) {
        run_->job().stop();
        status_ = Status::Stopping;
        Q_EMIT changed();
    }
}

void StudySession::poll() {
    if (job_.isRunning()) {
        return;
    }
    // Asked first, so that no unit can end between the count and this.
    const Job::Status progress = run_->job().status();
    if (run_->unitsDone() > unitsDone()) {
        const auto work = [run = run_, study = study_](const std::stop_token&) {
            std::pair<Snapshot, QString> outcome{{.measured = run->measurements()}, {}};
            try {
                outcome.first.report = study->report(outcome.first.measured);
            } catch (const std::exception&) {
                outcome.second = tr("The results could not be worked out: %1.").arg(failureMessage());
            }
            return outcome;
        };
        job_.start(work, [this](std::pair<Snapshot, QString> outcome) {
            std::tie(snapshot_, failure_) = std::move(outcome);
            Q_EMIT reported();
            Q_EMIT changed();
        });
    } else if (progress.finished) {
        poller_.stop();
        run_.reset();
        if (!progress.failure.empty()) {
            failure_ = tr("The study could not go on: %1.").arg(QString::fromStdString(progress.failure));
        }
        settle();
        if (const auto fitted = CostModel::fittedIn(report()); fitted && status_ == Status::Finished) {
            Q_EMIT costFitted(*fitted);
        }
    }
}

void StudySession::settle() {
    status_ = !study_ ? Status::None : unitsDone() == study_->units() ? Status::Finished : Status::Stopped;
    Q_EMIT changed();
}

void StudySession::save(const QString& folder) {
    folder_.clear();
    writeStudy(folder, *study_, report(), unitsDone());
    writeProgress(folder, *study_, modelTexts_, snapshot_.measured);
    folder_ = folder;
    unitsSaved_ = unitsDone();
    Q_EMIT changed();
}

} // namespace pathfront::inline panels
