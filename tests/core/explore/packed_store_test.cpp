#include "core/explore/exhaustive/packed_store.h"
#include "core/search/random.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <set>

namespace pathfront::testing {

class PackedStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void keepsEachRowOnceAndWholeWhileItsCellsGrow() {
        checkProperty(20, [](std::uint64_t seed) {
            Random random(seed);
            std::vector<std::vector<Cell>> rows{{0, -7, std::numeric_limits<Cell>::max(), 1, 0}};
            std::set known(rows.begin(), rows.end());
            PackedStore store(rows.front());
            for (unsigned step = 0; step < 6400; ++step) {
                std::vector<Cell> row = rows[random.below(static_cast<int>(rows.size()))];
                const auto bits = static_cast<unsigned>(random.below(static_cast<int>(step / 100 + 1)));
                row[random.below(5)] = static_cast<Cell>(random.next()) /
                                       static_cast<Cell>(std::uint64_t{1} << (62 - std::min(bits, 62U)));
                const bool isNew = known.insert(row).second;
                RC_ASSERT(store.add(row) == isNew);
                rows.insert(rows.end(), isNew ? 1 : 0, row);
            }
            RC_ASSERT(store.size() == rows.size());
            std::vector<Cell> row = rows.front();
            for (PackedStore::Id id = 0; id < store.size(); ++id) {
                store.unpack(id, row);
                RC_ASSERT(row == rows[id]);
            }
        });
    }

    void takesOneWordForManySmallCells() {
        PackedStore store(std::vector<Cell>(1000));
        for (std::size_t cell = 0; cell < 1000; cell += 50) {
            std::vector<Cell> row(1000);
            row[cell] = 1;
            QVERIFY(store.add(row));
        }
        QCOMPARE(store.words(), 1);
    }
};

PATHFRONT_SUITE(PackedStoreTest)

} // namespace pathfront::testing

#include "packed_store_test.moc"
