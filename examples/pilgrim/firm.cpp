/* A trading firm on two layers: above, its sales and purchases; below, the warehouse and the books. Times are days.
 * It buys a lot whenever it has sold one, and its customers take three weeks to pay, so it may run short of cash.
 *
 *     rouse run firm.cpp --set 22.stock=20000
 */
#include <Pilgrim.h>

// clang-format off
enum {
    ORDERS = 1, PICK, RECORD, CREDIT, COLLECT, SOLD, BUY, DELIVERY, RECEIVED,
    WAREHOUSE = 20, KEEPER, BANK, CUSTOMERS, SUPPLIER, ACCOUNTANT
};

const int lot = 100;
const double cost = 79.99;
const double price = 99.95;

forward
{
    int unreplaced = 0; /* units that are sold, and for which no lot is ordered yet */

    modbeg("Firm", ACCOUNTANT, 730, 1, none, WAREHOUSE, none, SOLD, 2);
    parent("Trade", ORDERS, RECEIVED);
    parent("Stock and books", WAREHOUSE, ACCOUNTANT);
    ag("Orders", ORDERS, none, expo, 0.5, zero, zero, PICK);
    supply(WAREHOUSE, none, 2 * lot);
    assign(BANK, none, 5000);
    assign(CUSTOMERS, none, 2000000);
    sknot(BANK);
    network(dummy, dummy)
    {
        top(PICK):       t->iu0 = 1 + (int)(9 * rundum());
                         rent("Pick goods", t->iu0, WAREHOUSE, none, WAREHOUSE, RECORD);
                         place;
        top(RECORD):     creat("Record sale", 1, (unreplaced + t->iu0) / lot, none, BUY, CREDIT);
                         clcode { unreplaced = (unreplaced + t->iu0) % lot; }
                         place;
        top(CREDIT):     serv("On credit", 1000, none, unif, 21, 7, zero, COLLECT);
                         place;
        top(COLLECT):    pay("Collect", BANK, t->iu0 * price, CUSTOMERS, none, CUSTOMERS, SOLD);
                         place;
        top(SOLD):       term("Sold");
                         place;

        top(BUY):        pay("Buy a lot", SUPPLIER, lot * cost, BANK, none, BANK, DELIVERY);
                         place;
        top(DELIVERY):   serv("Delivery", 10, none, beta, 2, 3, 7, RECEIVED);
                         place;
        top(RECEIVED):   term("Received");
                         supply(WAREHOUSE, add, lot);
                         place;

        top(WAREHOUSE):  attach("Warehouse", t->powr, t->dpr, KEEPER);
                         place;
        top(KEEPER):     manage("Storekeeper", t->updown);
                         place;
        top(BANK):       send("Bank account", t->k1, t->summ, t->dpr, ACCOUNTANT);
                         place;
        top(CUSTOMERS):  send("Customers", t->k1, t->summ, t->dpr, ACCOUNTANT);
                         place;
        top(SUPPLIER):   send("Supplier", t->k1, t->summ, t->dpr, ACCOUNTANT);
                         place;
        top(ACCOUNTANT): direct("Accountant", t->updown);
                         place;
        fault(123);
    }
    modend("firm.txt", 1, 30, none);
    return 0;
}
