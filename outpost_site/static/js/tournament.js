// Tells a screen reader when a tournament's page has news.

import { announceNewsOf } from "./announcer.js";

announceNewsOf("tournament");
