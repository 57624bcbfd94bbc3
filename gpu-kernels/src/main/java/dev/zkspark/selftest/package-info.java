/** Known answers that exercise every kernel of a back end, for operators to run on their own. */
package dev.zkspark.selftest;
