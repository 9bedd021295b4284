#include "core/search/job.h"

#include "tests/support/suite.h"

#include <QScopeGuard>

#include <pthread.h>

namespace pathfront::testing {
namespace {

/// While the result lives, a new thread would need more addresses for its stack than there are.
auto withoutNewThreads() {
    pthread_attr_t attributes;
    pthread_getattr_default_np(&attributes);
    std::size_t usual = 0;
    pthread_attr_getstacksize(&attributes, &usual);
    pthread_attr_setstacksize(&attributes, std::size_t{1} << 60U);
    pthread_setattr_default_np(&attributes);
    return qScopeGuard([attributes, usual]() mutable {
        pthread_attr_setstacksize(&attributes, usual);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    });
}

QString failureOf(const Job& job) {
    job.wait();
    return QString::fromStdString(job.status().failure);
}

class JobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aWorkerWithoutMemoryStopsTheOthers() {
        const Job job(3, std::nullopt, [](Job& self) {
            self.forEach(INT64_MAX, [](std::int64_t /*index*/, int thread) {
                if (thread == 2) {
                    throw std::bad_alloc();
                }
            });
            throw std::logic_error("a consequence");
        });
        QCOMPARE(failureOf(job), "there is not enough memory");
    }

    void failsIfItsOwnThreadCannotStart() {
        const auto guard = withoutNewThreads();
        const Job job(1, 1e6, [](Job& /*self*/) {});
        QVERIFY(failureOf(job).contains("memory for another thread"));
        QVERIFY(job.status().cutShort);
    }

    void failsIfAWorkerCannotStart() {
        const Job job(2, std::nullopt, [](Job& self) {
            const auto guard = withoutNewThreads();
            self.forEach(INT64_MAX, [](std::int64_t /*index*/, int /*thread*/) {});
        });
        QVERIFY(failureOf(job).contains("memory for another thread"));
    }
};

PATHFRONT_SUITE(JobTest)

} // namespace
} // namespace pathfront::testing

#include "job_test.moc"
