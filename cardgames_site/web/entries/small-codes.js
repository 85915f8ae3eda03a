// Added to a page that has small codes.
import "../links/small-codes.js";
