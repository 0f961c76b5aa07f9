// @ts-check
// Stands in for any page that holds something of the owner's, until this phone has joined.

import { join } from "../api.js";

if (await join()) location.reload();
