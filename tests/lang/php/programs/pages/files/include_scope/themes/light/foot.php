</light><?php
