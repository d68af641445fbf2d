// Starts the end-to-end tests first, so that the short ones fill the cores at the end. Jest's own order is by the size of
// the file, and the two longest, the contract suite's, are three lines each.
const { default: Sequencer } = require('@jest/test-sequencer');

const rank = ({ path }) => (/(contract|faults)[\w.]*\.spec/.test(path) ? 0 : path.includes('e2e') ? 1 : 2);

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rank(a) - rank(b));
  }
};
