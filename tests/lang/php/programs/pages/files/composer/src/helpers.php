<?php function layout($b) { return "<main>$b</main>"; }
