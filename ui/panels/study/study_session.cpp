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
    connect(&job_, &Task::failed, this, &StudySession::becomeIdle);
}

bool StudySession::isBusy() const {
    return status_ == Status::Preparing || status_ == Status::Running || status_ == Status::Stopping;
}

void StudySession::start(StudyRequest request) {
    status_ = Status::Preparing;
    failure_.clear();
    const auto work = [request = std::move(request)] { return prepareStudy(request); };
    job_.start(work, [this](PreparedStudy prepared) {
        if (!prepared.failure.isEmpty()) {
            failure_ = tr("The study did not start: %1.").arg(prepared.failure);
            becomeIdle();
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
    Q_ASSERT(study_);
    auto work = [study = study_, earlier = snapshot_.measured](const Reporter<Snapshot>& reporter) {
        StudyRun run(study, earlier);
        std::size_t unitsReported = earlier.size();
        const auto report = [&] {
            if (run.unitsDone() > unitsReported) {
                Snapshot snapshot{.measured = run.measurements()};
                unitsReported = snapshot.measured.size();
                try {
                    snapshot.report = study->report(snapshot.measured);
                } catch (const std::exception&) {
                    snapshot.failure = tr("The results could not be worked out: %1.").arg(failureMessage());
                }
                reporter.report(std::move(snapshot));
            }
        };
        constexpr std::chrono::milliseconds kBetweenReports(400);
        reporter.follow(run.job(), report, kBetweenReports);
        return run.job().status().failure;
    };
    const auto show = [this](Snapshot snapshot) {
        snapshot_ = std::move(snapshot);
        failure_ = snapshot_.failure;
        Q_EMIT reported();
        Q_EMIT changed();
    };
    job_.start<Snapshot>(std::move(work), show, std::bind_front(&StudySession::finish, this));
    status_ = Status::Running;
    failure_.clear();
    Q_EMIT changed();
}

void StudySession::stop() {
    if (status_ == Status::Preparing) {
        job_.cancel();
        becomeIdle();
    } else if (status_ == Status::Running) {
        job_.stop();
        status_ = Status::Stopping;
        Q_EMIT changed();
    }
}

void StudySession::finish(const std::string& failure) {
    if (!failure.empty()) {
        failure_ = tr("The study could not go on: %1.").arg(QString::fromStdString(failure));
    }
    becomeIdle();
    if (const auto fitted = CostModel::fittedIn(report()); fitted && status_ == Status::Finished) {
        Q_EMIT costFitted(*fitted);
    }
}

void StudySession::becomeIdle() {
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
